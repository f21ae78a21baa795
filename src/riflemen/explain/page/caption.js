// Two sentences for each frame: what the links just did, and what comes of it.

const MAX_LISTED = 12;
const stepName = (snapshot) =>
  `step ${snapshot.index + 1} (${names(snapshot.choices) || 'the empty board'})`;

function lineName({ name }) {
  if (/^C[A-M]$/.test(name)) return `${name} (file ${name[1].toLowerCase()})`;
  return /^R\d+$/.test(name) ? `${name} (rank ${name.slice(1)})` : name;
}

function deed({ frame, parts, after, isUndo }) {
  const { own, part, snapshot, choices } = frame;
  const progress = part ? `, item ${part} of ${parts.length}` : '';
  if (isUndo) return `${part ? 'Taking' : 'Took'} back ${names(own)}${progress}.`;
  if (!frame.index) {
    return own.length
      ? `The opening is ${names(own)}${progress}.`
      : `The board is empty, with ${plural(options.filter(after.isLive).length, 'live option')}. ` +
        'Step forward to watch the search.';
  }
  const item = own.length === 1 && snapshot.parent && after.holder(own[0]);
  if (!item) return `The trace goes to ${names(choices) || 'the empty board'}${progress}.`;
  if (part) return `Placing ${names(own)}${progress}.`;
  const offered = after.list(item).map((cell) => cell.option);
  const which = offered.length === 1 ? 'the only option' : `option ${offered.indexOf(own[0]) + 1} of ${offered.length}`;
  return `Placed ${names(own)}, ${which} for ${item.name}${item === parts[0]?.item ? '' : ', which is still covered'}.`;
}

function effect({ frame, shownParts, others, isUndo }) {
  if (!shownParts.length) return '';
  const lines = frame.part ? lineName(shownParts[0].item) : names(shownParts.map(({ item }) => item));
  const own = frame.own.filter((option) => shownParts.some(({ all }) => all.includes(option)));
  const itself = own.length ? `${names(own)} ${own.length === 1 ? 'itself ' : ''}and ` : '';
  const count = others.length ? plural(others.length, 'other option') : 'no other option';
  const order = isUndo && others.length > 1 ? ', in reverse order' : '';
  const listed = others.length && others.length <= MAX_LISTED ? `: ${names(others)}` : '';
  return `${isUndo ? 'Uncovering' : 'Covering'} ${lines} ${isUndo ? 'relinks' : 'unlinks'} ${itself}${count}${order}${listed}.`;
}

function partLesson({ shownParts: [{ item, all }], isUndo }) {
  if (!all.length) return `The list of ${item.name} is empty, so no cell moves.`;
  return isUndo
    ? `Going up the list of ${item.name}, each option’s other cells point their old neighbours back at themselves.`
    : `Going down the list of ${item.name}, each option leaves its other lists. This list stays whole, as the record.`;
}

function choice({ after, frame: { snapshot } }) {
  const offered = after.list(snapshot.item);
  const sizes = items.filter((item) => item.primary && item !== snapshot.item && !after.isCovered(item))
    .map((item) => after.list(item).length);
  const ties = sizes.filter((size) => size === offered.length).length;
  const said = `Next is ${lineName(snapshot.item)}, with ${plural(offered.length, 'live option')}: ${names(offered)}.`;
  if (sizes.some((size) => size < offered.length)) return said;
  return `${said} No file or rank has fewer` +
    (ties ? `, and it comes first of the ${ties + 1} that tie.` : ', so it branches least.');
}

function deadEnd({ frame: { snapshot: { starved } } }) {
  const verbs = starved.length === 1 ? 'is starved: it needs a rifleman, and has' : 'are starved: they have';
  return `Dead end. ${starved.map(lineName).join(' and ')} ${verbs} no live option.`;
}

function formation({ frame: { snapshot } }) {
  const number = formations.indexOf(snapshot);
  const total = `a total distance from the UFO of ${snapshot.total.toFixed(6)}`;
  if (formations.length === 1) return `Every file and rank is covered: a formation, with ${total}.`;
  const earlier = formations[number - 1]?.best ?? -1;
  const verdict = snapshot.total > earlier ? 'the best so far'
    : snapshot.total === earlier ? 'level with the best' : `short of ${earlier.toFixed(6)}`;
  return `Formation ${number + 1} has ${total}, ${verdict}.`;
}

function whereNext({ frame: { snapshot } }) {
  const next = snapshots[snapshot.index + 1];
  if (!next) {
    if (data.cut) return 'The trace is cut here.';
    return data.exhausted ? 'No option is left to try.' : 'The search stops here.';
  }
  if (!next.parent || next.parent === snapshot) return '';
  return `The search goes back to ${stepName(next.parent)}, to try ${next.choices.at(-1).name}.`;
}

function afterUndo({ frame, parts, held, upNext }) {
  if (held) return `${lineName(held)} stays covered: the search moves down its list, to try ${upNext.name}.`;
  const { item, all } = parts.at(-1) ?? {};
  const restored = frame.node ? `Every link is as it was at step ${frame.node.index + 1}. ` : '';
  if (all?.[0] !== frame.own[0]) return restored;
  const further = frames[frame.index + 1]?.kind === 'undo' ? ', so the search goes further back' : '';
  return `${restored}${item.name} has no option left to try${further}.`;
}

function result() {
  const over = data.exhausted ? 'The search is over: it has tried every option, and put every cell back.'
    : `The trace ${data.cut ? 'is cut' : 'stops'} before the search is over.`;
  if (!best) {
    const deadEnds = plural(snapshots.filter(({ kind }) => kind === 'dead').length, 'dead end');
    return [over, `${opening.length ? `No formation contains ${names(opening)}` : 'There is no formation'}: every branch failed, in ${deadEnds}.`];
  }
  const link = make('a', '', `step ${best.index + 1}`);
  link.href = addressOf(best.frame, state.view);
  const which = formations.length === 1 ? 'The only formation' : `The best of ${formations.length} formations`;
  return [`${over} The page now shows the best formation again.`, `${which}${data.exhausted ? '' : ' so far'} is ` +
    `${names(best.choices)}, with a total of ${best.total.toFixed(6)}. It was found at `, link, '.'];
}

function story(scene) {
  const { kind, snapshot } = scene.frame;
  if (kind === 'result') return [best ? 'formation' : 'dead', ...result()];
  const happened = `${deed(scene)} ${effect(scene)}`;
  if (kind === 'undo') return ['undo', happened, scene.isDone ? afterUndo(scene) : partLesson(scene)];
  if (!scene.isDone) return ['open', happened, partLesson(scene)];
  const outlook = { open: choice, dead: deadEnd, formation }[snapshot.kind](scene);
  return [snapshot.kind, happened, `${outlook} ${whereNext(scene)}`];
}

function drawCaption(scene) {
  const [mood, happened, ...outlook] = story(scene);
  byId('caption').className = mood;
  byId('arrival').textContent = happened;
  byId('outlook').replaceChildren(...outlook);
  const { snapshot } = scene.frame;
  const found = formations.filter(({ index }) => index <= snapshot.index).length;
  byId('score').textContent = found ? `${plural(found, 'formation')}, best so far ${snapshot.best.toFixed(6)}` : '';
}

/** A button for each item of the frame, with the number of other options that it moves. */
function drawParts({ frame, parts, isUndo }, go) {
  const row = byId('parts');
  if (row.frame !== frame.whole) { // or a pressed button would lose the focus
    row.frame = frame.whole;
    row.replaceChildren(...parts.map(({ item, others }, n) => {
      const button = make('button', '', item.name, make('small', '', `${isUndo ? '+' : '−'}${others.length}`));
      button.title = `${isUndo ? 'Uncover' : 'Cover'} ${item.name}`;
      button.onclick = () => go(partOf(frame, n + 1));
      return button;
    }));
  }
  [...row.children].forEach((button, n) => button.setAttribute('aria-pressed', n + 1 === frame.part));
  byId('open').disabled = !parts.length;
  byId('open').setAttribute('aria-pressed', frame.part > 0);
}
