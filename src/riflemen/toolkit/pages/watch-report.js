// What the page says of one game. A bot's text only ever goes into textContent.
export const $ = (selector) => document.querySelector(selector);

function make(tag, textContent, className = '', data = {}) {
  const element = Object.assign(document.createElement(tag), { textContent, className });
  Object.assign(element.dataset, data);
  return element;
}

/** A panel of plain text, hidden while it has none. The same text again keeps a selection. */
export function fill(panel, text) {
  $(panel).hidden = !text;
  if ($(`${panel} pre`).textContent !== text) $(`${panel} pre`).textContent = text;
}

export function showNoGame() {
  for (const panel of document.querySelectorAll('main :is(section, details)')) panel.hidden = true;
  $('#turns').replaceChildren();
}

export function showGame(game, goTo) {
  const won = game.verdict === 'accepted';
  $('#verdict').className = won ? 'won' : '';
  const [headline, ...rest] = (won ? game.achievement : game.verdict).split(', ');
  const time = `${game.time_ms.toLocaleString('en')} ms`;
  $('#verdict h2').replaceChildren(headline, make('small', [...rest, time].join(', ')));
  $('#verdict p').textContent = game.message;
  $('#turns').replaceChildren(...game.turns.map((summary, number) => {
    const item = make('li');
    const button = item.appendChild(make('button', summary || 'The replay goes on', '', { number }));
    Object.assign(button, { title: summary, onclick: () => goTo(number) });
    return item;
  }));
  showStdout(game.stdout);
  fill('#picture', game.picture);
  fill('#stderr', game.stderr);
  fill('#stdin', game.stdin);
  for (const panel of ['#verdict', '#steps', '#stdout']) $(panel).hidden = false;
}

function showStdout(lines) {
  const rows = lines.map((line, index) => {
    const remark = line.remark || (line.text ? '' : 'empty line');
    const data = { number: index + 1, ...(remark && { remark }) };
    return make('div', line.text, line.is_read ? 'line' : 'line unread', data);
  });
  const firstUnread = lines.findIndex((line) => !line.is_read);
  if (firstUnread >= 0) rows.splice(firstUnread, 0, make('p', 'The referee never read:', 'never-read'));
  $('#stdout .lines').replaceChildren(...(rows.length ? rows : [make('small', 'The bot printed nothing.')]));
}

export function showHints(hints, played) {
  const games = { 1: 'the one game', 2: 'both games' }[played] ?? `all ${played} games`;
  const title = hints.length === 1 ? 'Hint: this mistake fits' : 'Hints: each of these mistakes fits';
  $('#hints').hidden = !hints.length;
  $('#hints h2').textContent = `${title} ${games} played`;
  $('#hints ul').replaceChildren(...hints.map((hint) => make('li', hint)));
}

export function markTurn(turn) {
  const list = $('#turns');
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
