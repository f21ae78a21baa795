// The panel with CodinGame's own viewer, and the list of the game's turns.
import { html } from 'dom.js';
import { hostPlayer } from 'host-player.js';
import { $, fill } from 'report.js';

const list = $('#turns');
const player = hostPlayer($('#player'), {
  onTurn: markTurn,
  onError(error) {
    console.error(error.message, error.cause);
    fill('#viewer-error', `${error.message}\n${error.cause?.message ?? ''}`);
  },
});

export function showReplay(replay) {
  $('#steps').hidden = !replay;
  list.replaceChildren(...(replay?.turns ?? []).map((summary, number) => html('li', {}, html(
    'button',
    { type: 'button', title: summary, 'data-number': number, onclick: () => player.goTo(number) },
    summary || 'The replay goes on'))));
  if (replay) player.load(replay.views);
  else player.goTo(0);
}

function markTurn(turn) {
  const buttons = [...list.querySelectorAll('button')];
  const button = buttons[turn];
  if (!button || button.ariaCurrent === 'true') return;
  for (const each of buttons) each.setAttribute('aria-current', each === button);
  document.querySelectorAll('.line:not(.unread)').forEach((line, index) => {
    line.classList.toggle('current', index + 1 === turn);
  });
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  // scrollIntoView would move the whole page, and take the player off a phone's screen.
  list.scrollTop = button.offsetTop - (list.clientHeight - button.offsetHeight) / 2;
}

document.addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (!list.children.length || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !target.matches('pre, #stage *')) player.step(by);
  else if (key === ' ' && target.matches('body, #turns *')) player.toggle();
  else return;
  event.preventDefault();
});
