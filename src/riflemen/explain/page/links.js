// The up and down links of one cell, as the solver has them: in words, and as arrows.

import { byId, svg } from 'dom.js';
import { places } from 'items.js';
import { make, opening } from 'model.js';

export const WAYS = ['up', 'down'];

function isForGood(item, links) {
  return opening.some((option) => option.cells.some((cell) => cell.item === item)) && links.isCovered(item);
}

function unlinkedStory(cell, { before, after }) {
  const holder = after.holder(cell.option);
  const cause = `${after.colour(holder) ? 'colouring' : 'covering'} ${holder.name}`;
  const state = `${before.isListed(cell) ? 'Just unlinked' : 'Unlinked'} by ${cause}.`;
  if (isForGood(holder, after)) return [state, 'That is the opening, which is never taken back, so it stays out.'];
  const out = WAYS.map((way) => after.follow(cell, way)).filter((next) => next !== cell.item && !after.isListed(next));
  return [state, 'The list skips it, but it keeps the links that it left with: its way back.' +
    (out.length ? ` ${out.map(({ name }) => name).join(' and ')} left after it, so must return first.` : '')];
}

function relinkedStory(cell, { before, after }) {
  const [up, down] = WAYS.map((way) => before.follow(cell, way));
  const later = WAYS.map((way) => after.follow(cell, way)).filter((next) => next !== up && next !== down);
  const place = up === down ? `into the empty list of ${up.name}` : `between ${up.name} and ${down.name}`;
  const holder = before.holder(cell.option);
  const cause = `${before.colour(holder) ? 'clearing the colour of' : 'uncovering'} ${holder.name}`;
  return [`Just relinked by ${cause}.`, `Its own links led it back ${place}.` +
    (later.length ? ` Then ${later.map(({ name }) => name).join(' and ')} returned beside it.` : '')];
}

function linkStory(cell, scene) {
  const { before, after } = scene;
  if (!after.isListed(cell)) return unlinkedStory(cell, scene);
  if (!before.isListed(cell)) return relinkedStory(cell, scene);
  if (after.isLive(cell.option)) return ['Linked.', 'Both neighbours point back at it.'];
  if (after.colour(cell.item)) return ['Set aside.', `${cell.item.name} has the colour ${after.colour(cell.item)}, which this option does not give it.`];
  return ['Set aside.', `${cell.item.name} is covered${isForGood(cell.item, after)
    ? ' by the opening, for good. Its list stays whole.' : '. Its list stays whole, as the record of what to relink.'}`];
}

export function drawLinks(cell, scene, view) {
  byId('arrows').replaceChildren();
  if (!cell) {
    byId('links').replaceChildren(make('p', 'about',
      'Click or tap an option, in a list or in the matrix, to see here which neighbours it is linked to. It stays chosen while you step.'));
    return;
  }
  const { follow } = scene.after;
  const four = [[cell, 'up', 'own'], [cell, 'down', 'own'],
    [follow(cell, 'up'), 'down', 'theirs'], [follow(cell, 'down'), 'up', 'theirs']];
  const [state, reason] = linkStory(cell, scene);
  byId('links').replaceChildren(
    make('h3', '', `${cell.name} in the list of ${cell.item.name}`),
    make('ul', '', ...four.map(([from, way, whose]) =>
      make('li', whose, `${from.name}.${way} → ${follow(from, way).name}`))),
    make('p', '', make('b', '', state), ` ${reason}`),
  );
  for (const [from, way, whose] of four.reverse()) {
    const ends = [from, follow(from, way)].map((end) => places.get(end));
    if (ends.every(Boolean)) drawArrow(...ends, way, whose, view);
  }
}

/** Down links bulge to one side of the list, and up links to the other. */
function drawArrow(from, to, way, whose, view) {
  const stage = byId('stage').getBoundingClientRect();
  const side = way === 'down' ? 1 : -1;
  const [outX, outY] = view === 'matrix' ? [side, 0] : [0, -side];
  const [[x1, y1], [x2, y2]] = [from, to].map((element, end) => {
    const box = element.getBoundingClientRect();
    const along = (end ? -3 : 3) * side;
    return [
      box.x - stage.x + (1 + outX) * box.width / 2 + (outX ? 0 : along),
      box.y - stage.y + (1 + outY) * box.height / 2 + (outY ? 0 : along),
    ];
  });
  const bulge = Math.min(24, 10 + Math.hypot(x2 - x1, y2 - y1) / 14) + (whose === 'own' ? 0 : 8);
  const [dx, dy] = [outX * bulge, outY * bulge];
  const curve = `M${x1} ${y1}C${x1 + dx} ${y1 + dy} ${x2 + dx} ${y2 + dy} ${x2} ${y2}`;
  const tip = `M${x2} ${y2}l${7 * outX - 4 * outY} ${7 * outY - 4 * outX}l${8 * outY} ${8 * outX}z`;
  byId('arrows').append(svg('g', { class: whose },
    svg('path', { class: 'halo', d: curve }),
    svg('path', { class: 'curve', d: curve }),
    svg('path', { class: 'tip', d: tip })));
}
