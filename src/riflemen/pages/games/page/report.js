// What the page says of one game. A bot's text only ever becomes a text node.
import { byId, figure, html } from 'dom.js';

/** A panel of plain text, hidden while it has none. The same text again keeps a selection. */
export function fill(id, text) {
  const pre = byId(id).querySelector('pre');
  byId(id).hidden = !text;
  if (pre.textContent !== text) pre.textContent = text;
}

const link = (words, onclick) => html('button', { type: 'button', class: 'link', onclick }, words);

export function showVerdict(game, showSquare) {
  const squares = new Map(Object.entries(game.squares));
  const linked = (part) => (squares.has(part) ? link(part, () => showSquare(squares.get(part))) : part);
  const details = [game.standing, `${figure(game.time_ms)} ms`].filter(Boolean).join(', ');
  byId('verdict').hidden = false;
  byId('verdict').className = game.verdict === 'accepted' ? 'won' : '';
  byId('headline').replaceChildren(game.headline, ' ', html('small', {}, details));
  byId('message').replaceChildren(...game.message.map(linked));
  byId('message').hidden = game.message.join('').toLowerCase() === `${game.headline}.`;
  byId('since').textContent = game.since;
  fill('last-line', game.last_line);
  fill('last-stderr', game.last_stderr);
  fill('traceback', game.traceback);
  fill('stderr', game.stderr);
}

/** Each line's parts are plain and at fault by turns. */
function lineRows(lines) {
  return lines.map(({ parts, remark, is_read: isRead }, index) => html('div', {
    class: isRead ? 'line' : 'line unread',
    'data-number': index + 1,
    'data-remark': remark || (parts.join('') ? null : 'empty line'),
  }, ...parts.map((part, n) => (n % 2 ? html('mark', {}, part) : part))));
}

/** With a word before those that the referee never read. */
export function showLines(place, lines) {
  const rows = lineRows(lines);
  const firstUnread = lines.findIndex((line) => !line.is_read);
  if (firstUnread >= 0) rows.splice(firstUnread, 0, html('p', { class: 'never-read' }, 'The referee never read:'));
  place.replaceChildren(...(rows.length ? rows : [html('small', {}, 'The bot printed nothing.')]));
}

/** All that went in and came out, for a game that is one question. */
export function showExchange({ stdin, stdout }) {
  const place = byId('stdout').querySelector('.lines');
  byId('stdout').hidden = false;
  showLines(place, stdout);
  fill('stdin', stdin);
  const mark = place.querySelector('mark');
  place.scrollTop = mark ? mark.offsetTop - place.clientHeight / 2 : 0;
  byId('to-fault').hidden = !mark;
  byId('to-fault').onclick = () => mark.scrollIntoView({ block: 'center' });
}

export function showHints(hints, played) {
  const games = { 1: 'the one game', 2: 'both games' }[played] ?? `all ${figure(played)} games`;
  byId('hints').hidden = !hints.length;
  byId('hints').replaceChildren(html('h2', {}, `Hint: this mistake fits ${games} played`),
    html('ul', {}, ...hints.map((hint) => html('li', {}, hint))));
}
