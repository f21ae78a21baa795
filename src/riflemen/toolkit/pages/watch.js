// Hosts CodinGame's player, beside a list of the turns. A bot's text only ever goes into textContent.
const games = await (await fetch('games.json')).json();
const asked = new URLSearchParams(location.search).get('game');
const firstLoss = games.find((game) => game.verdict !== 'accepted');
const game = games[asked - 1] ?? firstLoss ?? games.at(-1);

const picker = document.getElementById('games');
picker.append(...games.map((each, index) =>
  new Option(`${each.name}: ${each.verdict}`, index + 1, false, each === game)));
picker.onchange = () => { location.search = `game=${picker.value}`; };

const player = window['cg-player'].default({
  viewerUrl: '/core/Drawer.js',
  src: './player.html',
  libraries: { PIXI6: './lib/pixi6.js' },
  localStorageKey: 'riflemen-player',
});
window.player = player;

function span(className, textContent) {
  return Object.assign(document.createElement('span'), { className, textContent });
}

const turns = game.frames.map((frame, index) => {
  const button = document.createElement('button');
  const last = index === game.frames.length - 1;
  const summary = frame.gameInformation.replace(/[¤§](RED|GREEN)[¤§]/g, '').trim();
  const mood = !last ? '' : game.verdict === 'accepted' ? 'won' : 'lost';
  button.append(span(mood, index ? `${index}. ${summary}` : 'The opening'));
  for (const stream of ['stdout', 'stderr']) {
    if (frame[stream]) button.append(span(stream, frame[stream]));
  }
  button.onclick = () => {
    player.pause();
    player.setFrame(index);
    markTurn(index);
  };
  document.getElementById('turns').appendChild(document.createElement('li')).append(button);
  return button;
});

function markTurn(current) {
  turns.forEach((button, index) => button.setAttribute('aria-current', index === current));
}

player.on('error', (error) => console.error(error.message, error.cause));
player.on('parsedGameInfo', () => markTurn(0));
player.createIframe(document.getElementById('player'));
player.setOptions({
  showConsole: false,
  showRankings: false,
  showSmallRankings: false,
  showReplayPrompt: false,
  asyncRendering: true,
  shareable: false,
});
player.sendFrames({ agents: game.agents, frames: game.frames, tooltips: [] });
player.subscribe(markTurn);
if (!matchMedia('(prefers-reduced-motion: reduce)').matches) player.play();
