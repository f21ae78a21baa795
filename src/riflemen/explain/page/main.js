// The page's state, its controls, and its address.

const state = { index: 0, view: 'compact', lit: null, cell: null, timer: null };
const last = snapshots.length - 1;

function drawPointing() {
  drawStates(snapshots[state.index], state.lit, state.cell);
  drawLinks(state.cell, snapshots[state.index], state.view);
}

function show(index, view = state.view) {
  Object.assign(state, { index: Math.max(0, Math.min(last, index)), view });
  drawView(view);
  drawCaption(snapshots[state.index]);
  drawPointing();
  drawHistory(snapshots[state.index]);
  byId('position').textContent = `Step ${state.index + 1} of ${snapshots.length}`;
  byId('position').href = `#step=${state.index + 1}${view === 'matrix' ? '&view=matrix' : ''}`;
  // Browsers ration changes of address, so playing makes none.
  if (!state.timer) history.replaceState(null, '', byId('position').href);
}

function pause() {
  clearTimeout(state.timer);
  state.timer = null;
  byId('play').textContent = 'Play';
  byId('caption').ariaLive = 'polite';
}

function go(index) {
  pause();
  show(index);
}

function playFrom(index) {
  if (index >= last) return go(last);
  clearTimeout(state.timer);
  state.timer = setTimeout(() => playFrom(state.index + 1), Number(byId('speed').value));
  byId('play').textContent = 'Pause';
  byId('caption').ariaLive = 'off';
  show(index);
}

function switchView() {
  const [from, to] = state.view === 'compact' ? ['compact', 'matrix'] : ['matrix', 'compact'];
  const focused = byId(from).contains(document.activeElement) && document.activeElement.target;
  show(state.index, to);
  if (focused) places[to].get(focused.cell ?? focused.item ?? focused.option.cells[0])?.focus();
}

function point(target) {
  state.lit = target;
  state.cell = target?.cell ?? state.cell;
  drawPointing();
}

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  pause();
  show((parseInt(asked.get('step'), 10) || 1) - 1, asked.get('view') === 'matrix' ? 'matrix' : 'compact');
}

const actions = {
  first: () => go(0),
  back: () => go(state.index - 1),
  next: () => go(state.index + 1),
  last: () => go(last),
  play: () => (state.timer ? go(state.index) : playFrom(state.index === last ? 0 : state.index + 1)),
  view: switchView,
  'let-go': () => {
    state.cell = null;
    point();
  },
  'to-legend': () => byId('legend').scrollIntoView(),
};
const keys = {
  Home: actions.first,
  ArrowUp: actions.back,
  ArrowDown: actions.next,
  End: actions.last,
  p: actions.play,
  P: actions.play,
  ' ': actions.view,
  ArrowLeft: (event) => moveFocus(-1, event.shiftKey),
  ArrowRight: (event) => moveFocus(1, event.shiftKey),
  Escape: actions['let-go'],
};

buildBoard();
buildCompact();
buildMatrix();
buildList(go);
buildTree(go);
watchPointing(point);
for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = (event) => {
    event.preventDefault();
    action();
  };
}
byId('speed').onchange = () => state.timer && playFrom(state.index);
byId('cut').hidden = !data.cut;
byId('cut').textContent = `This trace is cut after ${snapshots.length} snapshots (the limit is ` +
  `${data.limit}). The search went on, so there may be a better formation than any shown here.`;

const isOurs = (event) =>
  keys[event.key] && !(event.ctrlKey || event.altKey || event.metaKey || event.target === byId('speed'));
addEventListener('keydown', (event) => {
  if (isOurs(event) && keys[event.key](event) !== false) event.preventDefault();
});
// Firefox presses a focused button when Space comes up.
addEventListener('keyup', (event) => event.key === ' ' && isOurs(event) && event.preventDefault());
addEventListener('hashchange', readAddress);
addEventListener('resize', drawPointing);
readAddress();
