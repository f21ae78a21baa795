// The up and down links of one cell, as the solver has them: in words, and as arrows.

function linksAt(index) {
  const links = new Map();
  for (const changes of data.links.slice(0, index + 1)) {
    for (let n = 0; n < changes.length; n += 3) {
      links.set(linked[changes[n]], { up: linked[changes[n + 1]], down: linked[changes[n + 2]] });
    }
  }
  return links;
}

function isInList(cell, links) {
  let at = links.get(cell.item).down;
  while (at !== cell && at !== cell.item) at = links.get(at).down;
  return at === cell;
}

function linkStory(cell, snapshot, links) {
  const inList = isInList(cell, links);
  const was = isInList(cell, linksAt(Math.max(0, snapshot.index - 1)));
  if (!inList) {
    const alone = Object.values(links.get(cell)).some((next) => next !== cell.item && !isInList(next, links));
    return [was ? 'Just unlinked.' : 'Unlinked.', 'The list skips it, but it keeps its own links: its way back.' +
      (alone ? ' A neighbour left after it, and will return before it.' : '')];
  }
  if (statesAt(snapshot).ofItem(cell.item) === 'covered') {
    return ['Set aside.', `${cell.item.name} is covered. Its list stays whole, as a record of what to relink.`];
  }
  return was
    ? ['Linked.', 'Both neighbours point back at it. Step on to see it leave.']
    : ['Just relinked.', 'Its own links told it which two neighbours to mend.'];
}

function drawLinks(cell, snapshot, view) {
  byId('arrows').replaceChildren();
  byId('let-go').hidden = !cell;
  if (!cell) {
    byId('links').replaceChildren(make('p', 'hint',
      'Point at a cell in a list or in the matrix. Its real links show here, and stay while you step.'));
    return;
  }
  const links = linksAt(snapshot.index);
  const { up, down } = links.get(cell);
  const four = [[cell, 'up', 'own'], [cell, 'down', 'own'], [up, 'down', 'theirs'], [down, 'up', 'theirs']];
  const [state, reason] = linkStory(cell, snapshot, links);
  byId('links').replaceChildren(
    make('h3', '', `${cell.name} in the list of ${cell.item.name}`),
    make('ul', '', ...four.map(([from, way, whose]) =>
      make('li', whose, `${from.name}.${way} → ${links.get(from)[way].name}`))),
    make('p', '', make('b', '', state), ` ${reason}`),
  );
  for (const [from, way, whose] of four.reverse()) {
    drawArrow(places[view].get(from), places[view].get(links.get(from)[way]), way, whose, view);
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
  byId('arrows').append(makeSvg('g', { class: whose },
    makeSvg('path', { class: 'halo', d: curve }),
    makeSvg('path', { class: 'curve', d: curve }),
    makeSvg('path', { class: 'tip', d: tip })));
}
