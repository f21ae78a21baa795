// Two sentences for each step, made from the data: how the search got here, and what comes of it.

const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const stepName = (snapshot) =>
  `step ${snapshot.index + 1} (${names(snapshot.choices) || 'the empty board'})`;

function lineName({ name }) {
  if (/^C[A-M]$/.test(name)) return `${name} (file ${name[1].toLowerCase()})`;
  return /^R\d+$/.test(name) ? `${name} (rank ${name.slice(1)})` : name;
}

function arrival(snapshot) {
  const { parent, choices, index } = snapshot;
  if (!parent) {
    const live = plural(liveOptions(snapshot).size, 'live option');
    return choices.length
      ? `The search starts from ${names(choices)}, which leaves ${live}.`
      : `The board is empty, with ${live}. Step forward to watch the search.`;
  }
  const option = choices.at(-1);
  const undone = snapshots[index - 1].choices.slice(parent.choices.length).reverse();
  const back = undone.length ? `Took back ${names(undone)}, and relinked what had left. ` : '';
  const offered = parent.item ? liveIn(parent, parent.item) : [];
  const place = offered.indexOf(option.name) + 1;
  const which = offered.length === 1 ? 'the only option' : `option ${place} of ${offered.length}`;
  const gone = Math.max(0, liveOptions(parent).size - liveOptions(snapshot).size - 1);
  return `${back}Placed ${option.name}${place ? `, ${which} for ${parent.item.name}` : ''}. ` +
    `That covers ${names(option.cells.map((cell) => cell.item))}, ` +
    `and unlinks ${plural(gone, 'other option')}.`;
}

function choice(snapshot) {
  const offered = liveIn(snapshot, snapshot.item);
  const sizes = items.filter((item) => item.primary && item !== snapshot.item)
    .map((item) => liveIn(snapshot, item).length).filter(Boolean);
  const ties = sizes.filter((size) => size === offered.length).length;
  const said = `Next is ${lineName(snapshot.item)}, with ${plural(offered.length, 'live option')}: ` +
    `${offered.join(' ')}.`;
  if (sizes.some((size) => size < offered.length)) return said;
  return `${said} No file or rank has fewer` +
    (ties ? `, and it comes first of the ${ties + 1} that tie.` : ', so it branches least.');
}

function deadEnd({ starved }) {
  const verbs = starved.length === 1 ? 'is starved: it needs a rifleman, and has' : 'are starved: they have';
  return `Dead end. ${starved.map(lineName).join(' and ')} ${verbs} no live option.`;
}

function formation(snapshot) {
  const number = formations.indexOf(snapshot);
  const total = `total ${snapshot.total.toFixed(6)}`;
  if (formations.length === 1) return `Every file and rank is covered: a formation, with ${total}.`;
  const earlier = formations[number - 1]?.best ?? -1;
  const verdict = snapshot.total > earlier ? 'the best so far'
    : snapshot.total === earlier ? 'level with the best' : `short of ${earlier.toFixed(6)}`;
  return `Formation ${number + 1} has ${total}, ${verdict}.`;
}

function whereNext(snapshot) {
  const next = snapshots[snapshot.index + 1];
  if (next) {
    if (!next.parent || next.parent === snapshot) return '';
    return `The search goes back to ${stepName(next.parent)}, to try ${next.choices.at(-1).name}.`;
  }
  if (data.cut) return 'The trace is cut here.';
  if (formations.length < 2) return 'The search stops here.';
  const best = formations.find(({ total }) => total === data.best);
  return `The search is over. The best of ${formations.length} formations is ` +
    `${names(best.choices)}, with ${data.best.toFixed(6)}.`;
}

function drawCaption(snapshot) {
  const outlook = { open: choice, dead: deadEnd, formation }[snapshot.kind](snapshot);
  const isOver = snapshot === snapshots.at(-1) && formations.length && !data.cut;
  byId('caption').className = isOver ? 'formation' : snapshot.kind;
  byId('arrival').textContent = arrival(snapshot);
  byId('outlook').textContent = `${outlook} ${whereNext(snapshot)}`;
  const found = formations.filter(({ index }) => index <= snapshot.index).length;
  byId('score').textContent = found
    ? `${plural(found, 'formation')}, best so far ${snapshot.best.toFixed(6)}` : '';
}
