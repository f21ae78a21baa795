// One turn: what the game showed and sent, and what the bot printed and wrote to stderr.
import { byId, figure, html } from 'dom.js';
import { fill, showLines } from 'report.js';

const LEAST_ROWS = 4; // of a picture that is drawn large; fewer are more likely a sentence

export function showTurn(steps, index, turnCount) {
  const { asked, turn, summary } = steps[index];
  const isTurn = Boolean(asked && turn);
  byId('turn-name').textContent = asked ? `Turn ${figure(asked)} of ${figure(turnCount)}` : 'The start';
  byId('turn-time').textContent = isTurn ? `${figure(turn.time_ms)} ms` : '';
  byId('not-kept').hidden = !asked || isTurn;
  fill('sent', turn?.sent ?? '');
  fill('turn-stderr', turn?.stderr ?? '');
  byId('printed').hidden = !isTurn;
  showLines(byId('printed').querySelector('.lines'), turn?.printed ?? []);
  if (byId('player')) fill('shown', summary ?? '');
  else showPicture(steps.slice(0, index + 1));
}

/** A turn that shows nothing, such as the one that loses, keeps the latest picture in view. */
function showPicture(steps) {
  const [latest, before] = steps.filter(({ turn }) => turn.shown).reverse();
  const place = byId('shown');
  place.hidden = !latest;
  if (!latest) return;
  const [rows, oldRows] = [latest, before].map((step) => step?.turn.shown.split('\n') ?? []);
  place.querySelector('h3').textContent = latest.asked ? `Shown after turn ${figure(latest.asked)}` : 'Shown at the start';
  place.querySelector('pre').replaceChildren(...rows.flatMap((row, y) => [y ? '\n' : '', ...withChanges(row, oldRows[y])]));
  place.classList.toggle('grid', rows.length >= LEAST_ROWS);
  place.style.setProperty('--rows', rows.length);
  place.style.setProperty('--columns', Math.max(...rows.map((row) => row.length)));
}

/** Only rows of one length can be compared letter by letter. */
function withChanges(row, oldRow = '') {
  const [letters, oldLetters] = [[...row], [...oldRow]];
  if (row === oldRow || letters.length !== oldLetters.length) return [row];
  return letters.map((letter, x) => (letter === oldLetters[x] ? letter : html('mark', {}, letter)));
}
