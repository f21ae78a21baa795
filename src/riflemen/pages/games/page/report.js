// What the page says of one game. A bot's text only ever becomes a text node.
import { figure, html } from 'dom.js';

export const $ = (selector) => document.querySelector(selector);

/** A panel of plain text, hidden while it has none. The same text again keeps a selection. */
export function fill(panel, text) {
  $(panel).hidden = !text;
  if ($(`${panel} pre`).textContent !== text) $(`${panel} pre`).textContent = text;
}

export function showReport(game) {
  const details = [game.standing, `${figure(game.time_ms)} ms`].filter(Boolean).join(', ');
  $('#verdict').className = game.verdict === 'accepted' ? 'won' : '';
  $('#verdict h2').replaceChildren(game.headline, ' ', html('small', {}, details));
  $('#verdict p').textContent = game.message;
  showStdout(game.stdout);
  fill('#stderr', game.stderr);
  fill('#stdin', game.stdin);
  $('#verdict').hidden = $('#stdout').hidden = false;
}

function showStdout(lines) {
  const rows = lines.map((line, index) => {
    const remark = line.remark || (line.text ? '' : 'empty line');
    const data = { 'data-number': index + 1, ...(remark && { 'data-remark': remark }) };
    return html('div', { class: line.is_read ? 'line' : 'line unread', ...data }, line.text);
  });
  const firstUnread = lines.findIndex((line) => !line.is_read);
  if (firstUnread >= 0) rows.splice(firstUnread, 0, html('p', { class: 'never-read' }, 'The referee never read:'));
  $('#stdout .lines').replaceChildren(...(rows.length ? rows : [html('small', {}, 'The bot printed nothing.')]));
}

export function showHints(hints, played) {
  const games = { 1: 'the one game', 2: 'both games' }[played] ?? `all ${figure(played)} games`;
  $('#hints').hidden = !hints.length;
  $('#hints h2').textContent = `Hint: this mistake fits ${games} played`;
  $('#hints ul').replaceChildren(...hints.map((hint) => html('li', {}, hint)));
}
