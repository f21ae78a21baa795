// Pointing, by mouse, finger or keyboard. Each panel is one tab stop; Left and Right move in it.

import { byId } from 'dom.js';

const PANELS = ['board', 'lists', 'matrix'];

export function makeTabStop(element) {
  for (const other of element.closest('.roving').querySelectorAll('[tabindex="0"]')) other.tabIndex = -1;
  element.tabIndex = 0;
}

export function keepTabStops() {
  for (const panel of PANELS.map(byId)) {
    if (!panel.querySelector('[tabindex="0"]')) panel.querySelector('[tabindex]')?.setAttribute('tabindex', 0);
  }
}

export function moveFocus(direction, byLine) {
  const panel = document.activeElement.closest('#board, #lists, #matrix');
  if (!panel) return false;
  const stops = [...panel.querySelectorAll('[tabindex]')];
  const at = stops.indexOf(document.activeElement);
  const ahead = direction > 0 ? stops.slice(at + 1) : stops.slice(0, at).reverse();
  ahead.find((stop) => !byLine || stop.classList.contains('starts-line'))?.focus();
  return true;
}

/** Calls `point` with the item, option or cell that is pointed at, and with nothing on leaving.
 * Calls `pin` with an item or a cell that is clicked or tapped. */
export function watchPointing(point, pin) {
  const targetOf = (event) => event.target.closest('[tabindex]')?.target;
  // A finger that passes over a cell is only scrolling.
  const byMouse = (listener) => (event) => event.pointerType === 'mouse' && listener(event);
  for (const panel of PANELS.map(byId)) {
    panel.addEventListener('pointerover', byMouse((event) => point(targetOf(event))));
    panel.addEventListener('pointerleave', byMouse(() => point()));
    panel.addEventListener('click', (event) => targetOf(event)?.item && pin(targetOf(event)));
    panel.addEventListener('focusout', () => point());
    panel.addEventListener('focusin', (event) => {
      makeTabStop(event.target);
      point(targetOf(event));
    });
  }
}
