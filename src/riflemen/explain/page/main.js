// The page's state and its controls.

const state = { scene: null, view: 'compact', lit: null, pinned: null, timer: null };
const ANIMATION_MS = 1100;
const current = () => state.scene.frame;

function drawPointing() {
  const followed = state.pinned ?? state.lit?.cell;
  document.body.classList.toggle('has-pin', Boolean(state.pinned));
  drawMarks(state.scene, state.lit, followed);
  drawLinks(followed, state.scene, state.view);
}

function show(frame, view = state.view) {
  Object.assign(state, { scene: sceneOf(frame), view });
  const pace = state.timer ? 0.8 * byId('speed').value : Infinity;
  document.body.style.setProperty('--pace', `${Math.min(ANIMATION_MS, pace)}ms`);
  drawView(view);
  drawCaption(state.scene);
  drawParts(state.scene, go);
  drawTurns(state.scene);
  drawPointing();
  drawHistory(frame);
  byId('position').textContent = frame.kind === 'result' ? 'The result'
    : `Step ${frame.snapshot.index + 1} of ${snapshots.length}${frame.back ? `, back\u00a0${frame.back}` : ''}`;
  byId('position').href = addressOf(frame, view);
  writeAddress(addressOf(frame, view));
}

function go(frame = current(), view = state.view) {
  clearTimeout(state.timer);
  state.timer = null;
  byId('play').textContent = 'Play';
  byId('story').ariaLive = 'polite';
  show(frame, view);
}

function playFrom(frame) {
  const next = beside(frame, 1);
  if (!next) return go(frame);
  clearTimeout(state.timer);
  state.timer = setTimeout(() => playFrom(next), Number(byId('speed').value));
  byId('play').textContent = 'Pause';
  byId('story').ariaLive = 'off';
  return show(frame);
}

function switchView() {
  const [from, to] = state.view === 'compact' ? ['compact', 'matrix'] : ['matrix', 'compact'];
  const focused = byId(from).contains(document.activeElement) && document.activeElement.target;
  show(current(), to);
  if (focused) places[to].get(focused.cell ?? focused.item ?? focused.option.cells[0])?.focus();
  revealPin();
}

function point(target) {
  state.lit = target;
  drawPointing();
}

/** On a phone the Links sheet has just come up, perhaps over the cell. */
function revealPin() {
  places[state.view].get(state.pinned)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function pin(cell) {
  state.pinned = cell === state.pinned ? null : cell;
  point(state.pinned && state.lit);
  revealPin();
}

const actions = {
  first: () => go(frames[0]),
  back: () => go(beside(current(), -1)),
  next: () => go(beside(current(), 1)),
  last: () => go(frames.at(-1)),
  play: () => (state.timer ? go() : playFrom(beside(current(), 1) ?? frames[0])),
  open: () => go(partOf(current(), current().part ? 0 : 1)),
  view: switchView,
  'let-go': () => pin(null),
  'to-legend': () => byId('legend').scrollIntoView(),
};
// A key's action gives false to leave the key to the browser.
const keys = {
  home: actions.first,
  arrowup: actions.back,
  arrowdown: actions.next,
  end: actions.last,
  p: actions.play,
  i: actions.open,
  m: actions.view,
  ' ': ({ target }) => !target.matches('button, select') && actions.view(),
  enter: ({ target }) => Boolean(target.target?.cell) && pin(target.target.cell),
  arrowleft: (event) => moveFocus(-1, event.shiftKey),
  arrowright: (event) => moveFocus(1, event.shiftKey),
  escape: actions['let-go'],
};

function warnings() {
  return [
    data.cut && `This trace is cut after ${snapshots.length} snapshots (the limit is ${data.limit}). ` +
      'The search went on, so there may be a better formation than any shown here.',
    data.wrong !== null && `At step ${data.wrong + 1}, this trace’s entries are not those that its choices leave. ` +
      'The page shows the real links.',
  ].filter(Boolean).join(' ');
}

buildBoard();
buildCompact();
buildMatrix();
buildList(go);
buildTree(go);
watchPointing(point, pin);
for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = (event) => {
    event.preventDefault();
    action();
  };
}
byId('speed').onchange = () => state.timer && playFrom(current());
byId('cut').textContent = warnings();

addEventListener('keydown', (event) => {
  const action = keys[event.key.toLowerCase()];
  if (event.ctrlKey || event.altKey || event.metaKey || !action) return;
  if (action(event) !== false) event.preventDefault();
});
addEventListener('hashchange', () => go(...readAddress()));
addEventListener('resize', drawPointing);
addEventListener('scroll', keepColumnNames);
go(...readAddress());
