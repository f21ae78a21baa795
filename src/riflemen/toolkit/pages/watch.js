// Keeps the page in step with the command, which plays games while the page is open.
import { hostPlayer } from './watch-player.js';
import { $, fill, markTurn, showGame, showHints, showNoGame } from './watch-report.js';

const POLL_MS = 300;
const RETRY_MS = 3000;
const get = async (path) => (await fetch(path)).json();
const label = (game) => game.name + (game.kind ? ` (${game.kind})` : '');
const isLost = (game) => Boolean(game.verdict) && game.verdict !== 'accepted';

const picker = $('#games');
const player = hostPlayer($('#player'), {
  onTurn: markTurn,
  onError(error) {
    console.error(error.message, error.cause);
    fill('#viewer-error', `${error.message}\n${error.cause?.message ?? ''}`);
  },
});
let news = await get('news/0.json');
let listing = await get('games.json');
let shown; // the version of the game in the player; no two games have the same
let isDrawn = false;
let pollNow = () => {};

function showListing() {
  const { games, bot, title } = listing;
  document.title = `${bot} · ${title}`;
  $('#bot').textContent = bot;
  $('#edition').textContent = title;
  fill('#error', listing.error);
  // The options are changed in place, so that an open list stays open.
  games.forEach((game, index) => {
    const option = picker.options[index] ?? picker.appendChild(new Option('', index + 1));
    const text = `${label(game)}: ${game.words || game.verdict || 'not played yet'}`;
    if (option.textContent !== text) option.textContent = text;
  });
}

function showStanding() {
  const { games, error } = listing;
  const game = games[picker.selectedIndex];
  const played = games.filter((each) => each.verdict);
  const won = played.filter((each) => !isLost(each));
  const tally = played.length && games.length > 1 ? [`Won ${won.length} of ${played.length} played.`] : [];
  const busy = listing.is_busy ? [played.length ? 'Playing on…' : 'Saved. Playing again…'] : [];
  // The total of one game is its score again, but the lines after the total are advice.
  $('#status').textContent = [...tally, ...listing.summary.slice(tally.length ? 0 : 1), ...busy].join(' ');
  picker.disabled = false;
  $('#first-loss').hidden = !games.some(isLost) || games.find(isLost) === game;
  $('main').classList.toggle('outdated', !game.verdict);
  $('#waiting').hidden = Boolean(game.version);
  $('#waiting').textContent = error ? `${label(game)} is not played yet.` : `Playing ${label(game)}…`;
  showHints(isLost(game) ? listing.hints : [], played.length);
}

async function showPicked() {
  isDrawn = true;
  const index = picker.selectedIndex;
  const { version } = listing.games[index];
  if (version !== shown) {
    const game = version && await get(`games/${index + 1}.json`);
    if (index !== picker.selectedIndex) return;
    shown = version;
    if (game) {
      showGame(game, player.goTo);
      player.load(game.views);
    } else {
      showNoGame();
      player.goTo(0);
    }
  }
  showStanding();
}

function pick(index) {
  picker.selectedIndex = index;
  history.replaceState(null, '', `?game=${index + 1}`);
  isDrawn = false;
  pollNow();
}

picker.onchange = () => pick(picker.selectedIndex);
$('#first-loss').onclick = () => pick(listing.games.findIndex(isLost));
document.addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (!shown || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !target.matches('pre')) player.step(by);
  else if (key === ' ' && target.matches('body, #turns *')) player.toggle();
  else return;
  event.preventDefault();
});

showListing();
const asked = new URLSearchParams(location.search).get('game') - 1;
pick(listing.games[asked] ? asked : listing.start);

for (;;) {
  const picked = new Promise((resolve) => { pollNow = resolve; });
  let pause = POLL_MS;
  try {
    const latest = await get(`news/${picker.value}.json`);
    if (latest.run !== news.run) location.reload(); // a new command on the same port
    else if (latest.version !== news.version) {
      [listing, news, isDrawn] = [await get('games.json'), latest, false];
      showListing();
    }
    if (!isDrawn) await showPicked();
  } catch {
    $('#status').textContent = 'riflemen watch has stopped. Only this game can still be replayed.';
    $('#first-loss').hidden = true;
    [picker.disabled, isDrawn, pause] = [true, false, RETRY_MS];
  }
  await Promise.race([picked, new Promise((resolve) => { setTimeout(resolve, pause); })]);
}
