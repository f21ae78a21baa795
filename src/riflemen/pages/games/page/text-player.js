// The buttons and the slider that step through a game with no viewer.
import { byId } from 'dom.js';

const STEP_MS = 120;

export function makePlayer(onStep) {
  const slider = byId('slider');
  let timer = null;

  const isAtEnd = () => slider.value === slider.max;

  function show(index) {
    slider.value = index;
    onStep(slider.valueAsNumber);
  }

  function setPlaying(isPlaying) {
    clearInterval(timer);
    timer = isPlaying ? setInterval(() => (isAtEnd() ? setPlaying(false) : show(slider.valueAsNumber + 1)), STEP_MS) : null;
    byId('play').textContent = isPlaying ? 'Pause' : 'Play';
  }

  function goTo(index) {
    setPlaying(false);
    show(index);
  }

  const step = (by) => goTo(slider.valueAsNumber + by);

  function toggle() {
    if (!timer && isAtEnd()) show(0);
    setPlaying(!timer);
  }

  slider.oninput = () => step(0);
  byId('back').onclick = () => step(-1);
  byId('forth').onclick = () => step(1);
  byId('play').onclick = toggle;

  return {
    goTo,
    step,
    toggle,
    load(_, count, start) {
      slider.max = Math.max(0, count - 1);
      goTo(start ?? count - 1);
    },
  };
}
