// Keeps the page in step with `watch`, which plays games while the page is open.
import { byId } from 'dom.js';
import { followPicker, picker, showGame, showListing, showStanding } from 'games.js';

const POLL_MS = 300;
const RETRY_MS = 3000;
const NO_SERVER = new Error('riflemen watch has stopped. Only this game can still be shown.');
const get = (path) => fetch(path).then((reply) => reply.json()).catch(() => { throw NO_SERVER; });

let news = await get('news/0.json');
let listing = await get('games.json');
let shown = null; // the version of the game on the page; no two games have the same
let isDrawn = false;
let pollNow = () => {};

async function showPicked() {
  isDrawn = true;
  const index = picker.selectedIndex;
  const { version } = listing.games[index];
  if (version !== shown) {
    const game = version && await get(`games/${index + 1}.json`);
    if (index !== picker.selectedIndex) return;
    shown = version;
    showGame(game);
  }
  showStanding();
}

showListing(listing);
followPicker(() => {
  isDrawn = false;
  pollNow();
});

for (;;) {
  const picked = new Promise((resolve) => { pollNow = resolve; });
  let pause = POLL_MS;
  try {
    const latest = await get(`news/${picker.value}.json`);
    if (latest.run !== news.run) location.reload(); // a new command on the same port
    else if (latest.version !== news.version) {
      [listing, news, isDrawn] = [await get('games.json'), latest, false];
      showListing(listing);
    }
    if (!isDrawn) await showPicked();
  } catch (error) {
    if (error !== NO_SERVER) reportError(error);
    byId('status').textContent = error === NO_SERVER ? error.message : `The page cannot show this game: ${error}`;
    byId('first-loss').hidden = true;
    for (const control of document.querySelectorAll('nav :is(button, select)')) control.disabled = true;
    [isDrawn, pause] = [false, RETRY_MS];
  }
  await Promise.race([picked, new Promise((resolve) => { setTimeout(resolve, pause); })]);
}
