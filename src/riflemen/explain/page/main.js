// The page's state and its controls.

import { addressOf, readAddress, writeAddress } from 'address.js';
import { drawCaption, drawParts } from 'caption.js';
import { byId, figure, onKeys } from 'dom.js';
import { beside, frames, partOf } from 'frames.js';
import { drawSteps, drawTree } from 'history.js';
import { drawItems, followSearch, keepColumnNames, places, setColumnWidths } from 'items.js';
import { drawLinks } from 'links.js';
import { drawMarks, drawTurns } from 'marking.js';
import { snapshots } from 'model.js';
import { keepTabStops, moveFocus, watchPointing } from 'pointing.js';
import { sceneOf } from 'scene.js';
import { subject } from 'subject.js';

const state = { scene: null, view: null, lit: null, pinned: null, timer: null };
const ANIMATION_MS = 1100;
const FASTEST_MS = 40; // at a greater speed, Play skips frames
const READING_MS = { frame: 1000, word: 180 };
const current = () => state.scene.frame;

function drawPointing() {
  const followed = state.pinned?.cell ?? state.lit?.cell;
  const lit = state.lit ?? (state.pinned?.cell ? null : state.pinned);
  document.body.classList.toggle('has-pin', Boolean(state.pinned?.cell));
  drawMarks(state.scene, lit, followed);
  subject.drawPointed?.(lit?.option);
  drawLinks(followed, state.scene, state.view);
}

function drawPanels() {
  subject.drawBoard?.(state.scene);
  drawItems(state.scene, state.view, state.pinned);
  keepTabStops();
  drawTurns(state.scene);
  drawPointing();
}

/** `pace` is the time that Play leaves for the frame's animation. */
function show(frame, view = state.view, pace = Infinity) {
  Object.assign(state, { scene: sceneOf(frame), view });
  document.body.style.setProperty('--pace', `${Math.min(ANIMATION_MS, 0.8 * pace)}ms`);
  drawCaption(state.scene, view);
  drawParts(state.scene, go);
  drawPanels();
  drawSteps(frame, go);
  drawTree(frame, go);
  if (view === 'matrix' && !state.pinned) followSearch(state.scene);
  byId('seek').value = frame.index;
  byId('position').textContent = frame.kind === 'result' ? 'The result'
    : `Step ${figure(frame.snapshot.index + 1)} of ${figure(snapshots.length)}${frame.back ? `, back\u00a0${frame.back}` : ''}`;
  byId('seek').ariaValueText = byId('position').textContent;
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
  if (!beside(frame, 1)) return go(frame);
  const pace = Number(byId('speed').value); // none for the reading speed
  byId('play').textContent = 'Pause';
  byId('story').ariaLive = 'off';
  show(frame, state.view, pace || Infinity);
  let next = beside(frame, 1);
  for (let ms = pace; pace && ms < FASTEST_MS; ms += pace) next = beside(next, 1) ?? next;
  const reading = READING_MS.frame + READING_MS.word * byId('story').textContent.split(' ').length;
  clearTimeout(state.timer);
  state.timer = setTimeout(() => playFrom(next), pace ? Math.max(FASTEST_MS, pace) : reading);
}

function switchView() {
  show(current(), state.view === 'lists' ? 'matrix' : 'lists');
  revealPin();
}

function point(target) {
  state.lit = target;
  drawPointing();
}

/** On a phone the Links sheet has just come up, perhaps over the cell. */
function revealPin() {
  places.get(state.pinned?.cell)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** Pins a cell or an item, or lets go of it if it is pinned. */
function pin(target) {
  const isSame = target?.item === state.pinned?.item && target?.cell === state.pinned?.cell;
  state.pinned = isSame ? null : target;
  state.lit = state.pinned && state.lit;
  drawPanels();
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
const keys = {
  home: actions.first,
  arrowup: actions.back,
  arrowdown: actions.next,
  end: actions.last,
  p: actions.play,
  i: actions.open,
  m: actions.view,
  ' ': actions.view,
  enter: ({ target }) => Boolean(target.target?.item) && pin(target.target),
  arrowleft: (event) => moveFocus(-1, event.shiftKey),
  arrowright: (event) => moveFocus(1, event.shiftKey),
  escape: actions['let-go'],
};

subject.buildBoard?.();
setColumnWidths();
watchPointing(point, pin);
for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = (event) => {
    event.preventDefault();
    action();
  };
}
byId('speed').onchange = () => state.timer && playFrom(current());
byId('seek').max = frames.length - 1;
byId('seek').oninput = ({ target }) => go(frames[target.value]);

onKeys(keys);
addEventListener('hashchange', () => go(...readAddress()));
addEventListener('resize', () => {
  byId('story').style.minHeight = '';
  drawPointing();
});
addEventListener('scroll', keepColumnNames);
go(...readAddress());
