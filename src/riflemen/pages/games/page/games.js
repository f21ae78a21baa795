// The list of games, and the one that is picked. saved.js and live.js say where they come from.
import { byId, figure, html, wrappable } from 'dom.js';
import { fill, showExchange, showHints, showVerdict } from 'report.js';

const boards = byId('stage') && await import('boards.js');
const steps = byId('steps') && await import('steps.js');
const main = document.querySelector('main');

const label = (game) => game.name + (game.kind ? ` (${game.kind})` : '');
const outcome = (game) => game.words ?? 'not played yet';
const isLost = (game) => Boolean(game.verdict) && game.verdict !== 'accepted';

export const picker = byId('games');
let listing;

export function showListing(latest) {
  listing = latest;
  fill('error', listing.error);
  // The options are changed in place, so that an open list stays open.
  listing.games.forEach((game, index) => {
    const option = picker.options[index] ?? picker.appendChild(new Option('', index + 1));
    const text = `${label(game)}: ${outcome(game)}`;
    if (option.textContent !== text) option.textContent = text;
  });
}

/** The picked game; nothing if it has not been played yet. */
export function showGame(game) {
  main.classList.toggle('empty', !game);
  if (game) showVerdict(game, boards?.showSquare);
  if (game && boards) {
    boards.showBoards(game);
    showExchange(game);
  }
  steps?.showSteps(game);
}

export function showStanding() {
  const { games, error, played, won } = listing;
  const game = games[picker.selectedIndex];
  const tally = played && games.length > 1 ? [`Won ${figure(won)} of ${figure(played)} played.`, ...listing.summary] : [];
  const busy = listing.is_busy ? [played ? 'Playing on…' : 'Saved. Playing again…'] : [];
  byId('status').textContent = [...tally, ...busy].join(' ');
  byId('picked').replaceChildren(html('span', { class: 'name' }, ...wrappable(label(game))), `: ${outcome(game)}`);
  picker.disabled = false;
  byId('earlier').disabled = game === games[0];
  byId('later').disabled = game === games.at(-1);
  byId('first-loss').hidden = !games.some(isLost) || games.find(isLost) === game;
  main.classList.toggle('outdated', !game.verdict);
  byId('waiting').hidden = !main.classList.contains('empty');
  byId('waiting').textContent = error ? `${label(game)} is not played yet.` : `Playing ${label(game)}…`;
  showHints(isLost(game) ? listing.hints : [], played);
}

/** Picks the game in the address, else the listing's own choice, and calls back at each pick. */
export function followPicker(onPick) {
  function pick(index) {
    picker.selectedIndex = index;
    history.replaceState(null, '', `?game=${index + 1}`);
    onPick();
  }
  picker.onchange = () => pick(picker.selectedIndex);
  byId('earlier').onclick = () => pick(Math.max(0, picker.selectedIndex - 1));
  byId('later').onclick = () => pick(Math.min(picker.length - 1, picker.selectedIndex + 1));
  byId('first-loss').onclick = () => pick(listing.games.findIndex(isLost));
  const asked = new URLSearchParams(location.search).get('game') - 1;
  pick(listing.games[asked] ? asked : listing.start);
}
