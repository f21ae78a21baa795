// CodinGame's player, and the turn that it is on.
import { byId } from 'dom.js';
import { fill } from 'report.js';

const AGENT = { index: 0, agentId: 0, name: 'Your bot', avatarUrl: 'riflemen-avatar.svg' }; // a game may draw it

function onError(error) {
  console.error(error.message, error.cause);
  fill('viewer-error', `${error.message}\n${error.cause?.message ?? ''}`);
}

export function makePlayer(onTurn) {
  const player = window['cg-player'].default({
    viewerUrl: '/riflemen-drawer.js',
    src: './player.html',
    libraries: { PIXI4: './lib/pixi4.js', PIXI6: './lib/pixi6.js' },
    localStorageKey: 'riflemen-player',
  });
  window.player = player;
  let frameCount = 0;
  let stepCount = 0; // a referee that fails draws no frame of its last turn
  let current = 0;
  let isMidway = false;
  let chosen = null; // the player reports no move that this page asked for

  function mark(turn, progress = 1) {
    [current, isMidway] = [turn, progress < 1];
    onTurn(turn);
  }

  function goTo(turn) {
    chosen = Math.max(0, Math.min(turn, stepCount - 1));
    if (frameCount) player.setFrame(Math.min(chosen, frameCount - 1));
    mark(chosen);
  }

  player.on('error', onError);
  player.on('parsedGameInfo', () => {
    if (chosen !== null) return goTo(chosen);
    mark(0);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) player.play();
  });
  // Reports that were on their way when a turn was chosen come before this.
  player.on('pause', ({ userInteraction }) => {
    if (chosen !== null && !userInteraction) mark(chosen);
  });
  player.subscribe(mark);
  player.createIframe(byId('player')).title = 'The replay';
  player.setOptions({
    showConsole: false,
    showRankings: false,
    showSmallRankings: false,
    showReplayPrompt: false,
    asyncRendering: true,
    shareable: false,
  });

  return {
    goTo,
    load(given, count, start) {
      [frameCount, stepCount, current, isMidway, chosen] = [given.length, count, 0, false, start];
      const frames = given.map(({ view }) => ({ view: view.replace(/^\w+/, ''), keyframe: view.startsWith('KEY_FRAME') }));
      byId('player').style.visibility = frameCount ? '' : 'hidden';
      fill('viewer-error', '');
      if (frameCount) player.sendFrames({ agents: [AGENT], frames, tooltips: [] });
      else player.pause();
      if (start !== null) mark(start);
    },
    step(by) {
      goTo(by > 0 && isMidway ? current : current + by);
    },
    toggle() {
      chosen = null;
      if (player.isPlaying()) player.pause();
      else player.play();
    },
  };
}
