// Two sentences for each frame: what the links just did, and what comes of it.

import { addressOf } from 'address.js';
import { byId, counted, figure, wrappable } from 'dom.js';
import { frames, partOf } from 'frames.js';
import { bestOf, data, inWords, items, make, names, opening, options, rangeOf, snapshots, solutions, solutionsUpTo } from 'model.js';
import { subject } from 'subject.js';

export const listed = (things) => (things.length && things.length <= subject.mostListed ? `: ${names(things)}` : '');
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const itemNames = (some) =>
  inWords(some.length > 4 ? [...some.slice(0, 3).map(subject.itemName), `${some.length - 3} more`] : some.map(subject.itemName));

function deed({ frame, parts, after, isUndo, source }) {
  const { own, part, choices } = frame;
  const progress = part ? `, item ${part} of ${parts.length}` : '';
  if (isUndo) return `${part ? 'Taking' : 'Took'} back ${subject.optionName(own[0])}${progress}.`;
  if (!frame.index) {
    return own.length
      ? `The opening is ${names(own)}${progress}.`
      : `At the start, the search has ${counted(options.filter(after.isLive).length, 'live option')}.` +
        (snapshots.length > 1 ? ' Press Play, or step forward.' : '');
  }
  if (!source) return `The trace goes to ${names(choices) || 'the start'}${progress}.`;
  if (part) return `${subject.placing} ${subject.optionName(own[0])}${progress}.`;
  const offered = after.list(source).map((cell) => cell.option);
  const which = offered.length === 1 ? 'the only option' : `option ${offered.indexOf(own[0]) + 1} of ${offered.length}`;
  const still = source === parts[0]?.item ? '' : ', which is still covered';
  return `${subject.placed} ${subject.optionName(own[0])}, ${which} for ${subject.itemName(source)}${still}.`;
}

/** Such as "covering A B and giving X the colour red". */
function actionsOf({ frame, shownParts, isUndo }) {
  const ofKind = (wanted) => shownParts.filter(({ kind }) => kind === wanted);
  const covered = ofKind('cover').map(({ item }) => item);
  const coloured = ofKind('colour').map(({ item, colour }) => (isUndo ? item.name : `${item.name}:${colour}`));
  const which = frame.part ? itemNames(covered) : covered.length > 12 ? counted(covered.length, 'item') : names(covered);
  return [
    covered.length && `${isUndo ? 'uncovering' : 'covering'} ${which}`,
    coloured.length && `${isUndo ? 'clearing the colour of' : 'colouring'} ${coloured.join(' ')}`,
  ].filter(Boolean);
}

function effect(scene) {
  const { frame, shownParts, others, isUndo } = scene;
  const tallies = shownParts.filter(({ kind }) => kind === 'count').map(({ item, count }) =>
    `${capitalised(subject.itemName(item))} is now used ${counted(isUndo ? count - 1 : count, 'time')}, of ${rangeOf(item)}.`);
  const actions = actionsOf(scene);
  if (!actions.length) return tallies.join(' ');
  const own = frame.own.filter((option) => shownParts.some(({ all }) => all.includes(option)));
  const itself = own.length ? `${names(own)} ${own.length === 1 ? 'itself ' : ''}and ` : '';
  const count = others.length ? counted(others.length, 'other option') : 'no other option';
  const order = isUndo && others.length > 1 ? ', in reverse order' : '';
  const moved = `${capitalised(actions.join(' and '))} ${isUndo ? 'relinks' : 'unlinks'} ${itself}${count}${order}${listed(others)}.`;
  return [moved, ...tallies].join(' ');
}

function partLesson({ shownParts: [{ item, all, kind, colour }], isUndo }) {
  if (kind === 'count') return 'An item is covered only when it has been used as often as it may be, so no cell moves.';
  if (kind === 'agree') return `An earlier option gave ${item.name} the same colour, ${colour}, so no cell moves.`;
  if (!all.length) return `The list of ${item.name} ${colour ? 'has no other colour' : 'is empty'}, so no cell moves.`;
  if (isUndo) return `Going up the list of ${item.name}, each unlinked option points its old neighbours back at its cells.`;
  const which = colour ? `each option that does not give it the colour ${colour}` : 'each option';
  return `Going down the list of ${item.name}, ${which} leaves its other lists. This list stays whole, as the record.`;
}

function choice({ after, branch }) {
  const offered = after.list(branch);
  const said = `Next is ${subject.itemName(branch)}, with ${counted(offered.length, 'live option')}${listed(offered)}.`;
  const rivals = items.filter((item) => item.isOnce && item !== branch && !after.isCovered(item));
  const sizes = rivals.map((item) => after.list(item).length);
  const ties = rivals.filter((_, n) => sizes[n] === offered.length);
  if (!rivals.length || sizes.some((size) => size < offered.length)) return said;
  if (!ties.length) return `${said} Every other ${subject.rival} has more.`;
  const rule = ties[0].id > branch.id ? `, and a tie goes to ${subject.tieRule}` : '';
  const tied = ties.length > 3 ? `${ties.length} others` : inWords(ties.map(({ name }) => name));
  return `${said} The search takes the fewest first; ${tied} ${ties.length === 1 ? 'has' : 'have'} as many${rule}.`;
}

function deadEnd({ after, starved }) {
  const empty = starved.filter((item) => !after.list(item).length);
  if (empty.length) return `Dead end: ${itemNames(empty)} ${empty.length === 1 ? 'has' : 'have'} no live option left.`;
  const [item] = starved;
  return `Dead end: ${subject.itemName(item)} must be used ${counted(item.fewest - after.covers(item), 'more time')}, ` +
    `and has only ${counted(after.list(item).length, 'live option')}.`;
}

export function solutionName(snapshot) {
  return solutions.length > 1 ? `${subject.solution} ${figure(solutions.indexOf(snapshot) + 1)}` : `a ${subject.solution}`;
}

function whereNext({ frame: { snapshot } }) {
  const next = snapshots[snapshot.index + 1];
  if (!next) {
    if (data.cut) return 'The page stops here, but the search went on.';
    return data.exhausted ? 'No option is left to try.' : 'The search stops here.';
  }
  if (!next.parent || next.parent === snapshot) return '';
  return `The search goes back to step ${figure(next.parent.index + 1)}, to try ${next.choices.at(-1).name}.`;
}

function afterUndo({ frame, parts, held, upNext }) {
  if (upNext) return `${capitalised(subject.itemName(held))} stays covered: the search moves down its list, to try ${upNext.name}.`;
  const { item, all } = parts.at(-1) ?? {};
  const restored = frame.node ? `Every link is as it was at step ${figure(frame.node.index + 1)}. ` : '';
  if (all?.[0] !== frame.own[0]) return restored;
  const further = frames[frame.index + 1]?.kind === 'undo' ? ', so the search goes further back' : '';
  return `${restored}${capitalised(subject.itemName(item))} has no option left to try${further}.`;
}

function result(view) {
  const over = data.exhausted ? 'The search is over: it has tried every option, and put every cell back.'
    : `The trace ${data.cut ? 'is cut' : 'stops'} before the search is over.`;
  const best = bestOf(solutions);
  const given = subject.given ?? '';
  if (!best) {
    const deadEnds = counted(snapshots.filter(({ kind }) => kind === 'dead').length, 'dead end');
    const none = opening.length ? `No ${subject.solution} contains ${names(opening)}` : `There is no ${subject.solution}${given}`;
    return ['dead', over, `${none}: every branch failed, in ${deadEnds}. ${subject.advice ?? ''}`];
  }
  const link = make('a', '', `step ${figure(best.index + 1)}`);
  link.href = addressOf(best.frame, view);
  const which = solutions.length === 1 ? `only ${subject.solution}`
    : `${best.total === null ? 'first' : 'best'} of ${counted(solutions.length, subject.solution)}`;
  const total = best.total === null ? '' : `, with a total of ${best.total.toFixed(6)}`;
  return ['solved', over, `Here again is the ${which}${given}${data.exhausted ? '' : ' so far'}${listed(best.choices)}${total}. It was found at `, link, '.'];
}

function story(scene, view) {
  const { kind, snapshot } = scene.frame;
  if (kind === 'result') return result(view);
  const happened = `${deed(scene)} ${effect(scene)}`;
  if (kind === 'undo') return ['undo', happened, scene.isDone ? afterUndo(scene) : partLesson(scene)];
  if (!scene.isDone) return ['open', happened, partLesson(scene)];
  const outlook = { open: choice, dead: deadEnd, solved: () => subject.solved(snapshot) }[snapshot.kind](scene);
  return [snapshot.kind, happened, `${outlook} ${whereNext(scene)}`];
}

export function drawCaption(scene, view) {
  const [mood, happened, ...outlook] = story(scene, view);
  byId('caption').className = mood;
  byId('arrival').textContent = happened;
  byId('outlook').replaceChildren(...outlook);
  // It never shrinks, so that the board below it stands still.
  byId('story').style.minHeight = `${byId('story').offsetHeight}px`;
  const found = solutionsUpTo(scene.frame.snapshot);
  const total = bestOf(found)?.total;
  byId('score').textContent = found.length ? counted(found.length, subject.solution) + (total ? `, best so far ${total.toFixed(6)}` : '') : '';
}

/** A button for each item of the frame, with the number of other options that it moves. */
export function drawParts({ frame, parts, isUndo }, go) {
  const row = byId('parts');
  if (row.frame !== frame.whole) { // or a pressed button would lose the focus
    row.frame = frame.whole;
    row.replaceChildren(...parts.map(({ item, others }, n) => {
      const button = make('button', '', ...wrappable(item.name), make('small', '', `${isUndo ? '+' : '−'}${others.length}`));
      button.title = `${item.name} ${isUndo ? 'relinks' : 'unlinks'} ${counted(others.length, 'other option')}`;
      button.onclick = () => go(partOf(frame, n + 1));
      return button;
    }));
  }
  [...row.children].forEach((button, n) => button.setAttribute('aria-pressed', n + 1 === frame.part));
  byId('open').disabled = !parts.length;
  byId('open').setAttribute('aria-pressed', frame.part > 0);
}
