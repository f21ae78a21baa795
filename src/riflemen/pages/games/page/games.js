// The list of games, and the one that is picked. saved.js and live.js say where they come from.
import { showBoards } from 'boards.js';
import { figure } from 'dom.js';
import { $, fill, showHints, showReport } from 'report.js';

const label = (game) => game.name + (game.kind ? ` (${game.kind})` : '');
const isLost = (game) => Boolean(game.verdict) && game.verdict !== 'accepted';

export const picker = $('#games');
let listing;

export function showListing(latest) {
  listing = latest;
  fill('#error', listing.error);
  // The options are changed in place, so that an open list stays open.
  listing.games.forEach((game, index) => {
    const option = picker.options[index] ?? picker.appendChild(new Option('', index + 1));
    const text = `${label(game)}: ${game.words ?? 'not played yet'}`;
    if (option.textContent !== text) option.textContent = text;
  });
}

/** The picked game; nothing if it has not been played yet. */
export function showGame(game) {
  if (game) {
    showReport(game);
    showBoards(picker.selectedIndex, game);
  }
  $('main').classList.toggle('empty', !game);
}

export function showStanding() {
  const { games, error, played, won } = listing;
  const game = games[picker.selectedIndex];
  const tally = played && games.length > 1 ? [`Won ${figure(won)} of ${figure(played)} played.`, ...listing.summary] : [];
  const busy = listing.is_busy ? [played ? 'Playing on…' : 'Saved. Playing again…'] : [];
  $('#status').textContent = [...tally, ...busy].join(' ');
  picker.disabled = false;
  $('#earlier').disabled = game === games[0];
  $('#later').disabled = game === games.at(-1);
  $('#first-loss').hidden = !games.some(isLost) || games.find(isLost) === game;
  $('main').classList.toggle('outdated', !game.verdict);
  $('#waiting').hidden = !$('main').classList.contains('empty');
  $('#waiting').textContent = error ? `${label(game)} is not played yet.` : `Playing ${label(game)}…`;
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
  $('#earlier').onclick = () => pick(Math.max(0, picker.selectedIndex - 1));
  $('#later').onclick = () => pick(Math.min(picker.length - 1, picker.selectedIndex + 1));
  $('#first-loss').onclick = () => pick(listing.games.findIndex(isLost));
  const asked = new URLSearchParams(location.search).get('game') - 1;
  pick(listing.games[asked] ? asked : listing.start);
}
