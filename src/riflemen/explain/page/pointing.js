// Pointing, by mouse, finger or keyboard. Each panel is one tab stop; Left and Right move in it.

function makeTabStop(element) {
  for (const other of element.closest('.roving').querySelectorAll('[tabindex="0"]')) other.tabIndex = -1;
  element.tabIndex = 0;
}

function moveFocus(direction, byLine) {
  const panel = document.activeElement.closest('#board, #compact, #matrix');
  if (!panel) return false;
  const stops = [...panel.querySelectorAll('[tabindex]')];
  const at = stops.indexOf(document.activeElement);
  const ahead = direction > 0 ? stops.slice(at + 1) : stops.slice(0, at).reverse();
  ahead.find((stop) => !byLine || stop.classList.contains('starts-line'))?.focus();
  return true;
}

/** Calls `point` with the item, option or cell that is pointed at, and with nothing on leaving. */
function watchPointing(point) {
  const targetOf = (event) => event.target.closest('[tabindex]')?.target;
  for (const panel of ['board', 'compact', 'matrix'].map(byId)) {
    const first = panel.querySelector('[tabindex]');
    if (first) makeTabStop(first);
    panel.addEventListener('pointerover', (event) => point(targetOf(event)));
    panel.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && point());
    panel.addEventListener('focusout', () => point());
    panel.addEventListener('focusin', (event) => {
      makeTabStop(event.target);
      point(targetOf(event));
    });
  }
}
