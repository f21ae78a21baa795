// CodinGame's player, and the turn that it is on.
// Without an avatar the viewer takes its frames at once. With one, it goes back to the first frame
// when the picture has loaded, whatever turn was chosen meanwhile.
const AGENT = { index: 0, agentId: 0, name: 'Your bot' };

export function hostPlayer(place, { onTurn, onError }) {
  const player = window['cg-player'].default({
    viewerUrl: '/core/Drawer.js',
    src: './player.html',
    libraries: { PIXI6: './lib/pixi6.js' },
    localStorageKey: 'riflemen-player',
  });
  window.player = player;
  let count = 0;
  let current = 0;
  let isMidway = false;
  let chosen = null; // the player reports no move that this page asked for

  function mark(turn, progress = 1) {
    [current, isMidway] = [turn, progress < 1];
    onTurn(turn);
  }

  function goTo(turn) {
    chosen = Math.max(0, Math.min(turn, count - 1));
    player.setFrame(chosen);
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
  player.createIframe(place).title = 'The replay';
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
    load(views) {
      [count, current, isMidway, chosen] = [views.length, 0, false, null];
      const frames = views.map((view) => ({ view, keyframe: true }));
      player.sendFrames({ agents: [AGENT], frames, tooltips: [] });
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
