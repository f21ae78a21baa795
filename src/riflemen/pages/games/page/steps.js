// Stepping through a game. A step is a frame of its viewer if it has one, and else a turn.
//
// Either player has load(frames or steps, the step to stop on or null), goTo(index), step(by) and
// toggle(), and calls back with the step that it is on.
import { byId, counted, html, onKeys } from 'dom.js';
import { showTurn } from 'turn.js';

const list = byId('turns');
const { makePlayer } = await import(byId('player') ? 'host-player.js' : 'text-player.js');
const player = makePlayer(markStep);
let game;
let steps = [];
let buttons = [];
let current = null;
let isByHand = false; // whether the user chose the current step

/** Each is { number, asked: its turn's number, turn: if that was kept, summary, isAnswer }. */
function stepsOf({ turns, frames }) {
  const byNumber = new Map(turns.map((turn) => [turn.number, turn]));
  const drawn = frames.map(({ asked, summary }, number) => ({
    number, asked, summary, turn: byNumber.get(asked), isAnswer: asked > (frames[number - 1]?.asked ?? 0),
  }));
  // A referee that fails draws no frame of its last turn.
  const undrawn = turns.filter(({ number }) => number > (frames.at(-1)?.asked ?? -1));
  return [...drawn, ...undrawn.map((turn, n) => ({
    number: frames.length ? frames.length + n : turn.number, asked: turn.number, turn, isAnswer: turn.number > 0,
  }))];
}

function words({ asked, turn, summary, isAnswer }) {
  const read = turn?.printed.filter((line) => line.is_read).map((line) => line.parts.join(''));
  const answer = isAnswer && read && (read.length ? html('code', {}, read.join('\n')) : html('i', {}, 'No answer'));
  const parts = [answer, summary && html('span', {}, summary)].filter(Boolean);
  return parts.length ? parts : [html('span', {}, asked ? 'The replay goes on' : 'The start')];
}

export function showSteps(latest) {
  // After a save it stays on the step that was being studied. Else a loss opens on its end.
  const studied = isByHand && latest?.id === game?.id && current < steps.length - 1 ? current : null;
  game = latest;
  steps = game ? stepsOf(game) : [];
  [current, isByHand] = [null, studied !== null];
  buttons = steps.map((step, index) => html('button', {
    type: 'button', 'data-number': step.number, tabindex: -1, onclick: () => player.goTo(index),
  }, html('span', {}, ...words(step))));
  list.replaceChildren(...steps.flatMap(({ number }, index) => {
    const missing = index && number - steps[index - 1].number - 1;
    const gap = missing ? [html('li', { class: 'gap' }, `${counted(missing, 'turn')} not kept`)] : [];
    return [...gap, html('li', {}, buttons[index])];
  }));
  list.style.setProperty('--digits', String(steps.at(-1)?.number).length);
  byId('steps').hidden = !steps.length;
  if (byId('turn')) byId('turn').hidden = !steps.length;
  const end = game?.verdict === 'accepted' ? null : steps.length - 1;
  player.load(game?.frames ?? [], steps.length, studied === null ? end : Math.min(studied, steps.length - 1));
}

function markStep(index) {
  const button = buttons[index];
  if (!button || index === current) return;
  if (current !== null) Object.assign(buttons[current], { ariaCurrent: null, tabIndex: -1 });
  Object.assign(button, { ariaCurrent: 'true', tabIndex: 0 });
  current = index;
  if (byId('turn')) showTurn(steps, index, game.asked);
  document.querySelectorAll('#stdout .line:not(.unread)').forEach((line, n) => {
    line.classList.toggle('current', n + 1 === steps[index].asked);
  });
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  // scrollIntoView would move the whole page, and take the player off a phone's screen.
  list.scrollTop = button.offsetTop - (list.clientHeight - button.offsetHeight) / 2;
}

const unlessScrolling = (action) => ({ target }) => {
  if (!steps.length || target.matches('pre, .lines, #stage *')) return false;
  isByHand = true;
  return action();
};
const inList = (by) => ({ target }) => list.contains(target) && player.step(by);
onKeys({
  arrowleft: unlessScrolling(() => player.step(-1)),
  arrowright: unlessScrolling(() => player.step(1)),
  arrowup: inList(-1),
  arrowdown: inList(1),
  ' ': unlessScrolling(() => player.toggle()),
});
for (const place of [list, byId('controls')].filter(Boolean)) place.onclick = place.oninput = () => { isByHand = true; };
