// The mouse, fingers and keys on one board.
const SLIP = 5; // pixels that a click may move
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { '+': 1.5, '=': 1.5, '-': 1 / 1.5, 0: 0 };

let scrolledAt = -Infinity;
addEventListener('scroll', (event) => { scrolledAt = event.timeStamp; });

/** `onClick` gets the square that was clicked, tapped, or chosen with Enter or Space. */
export function listen(surface, view, onClick) {
  const held = new Map(); // where each pressed pointer is
  let isDrag = false;

  function pixel({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** The middle of the pressed pointers, and how far apart they are. */
  function grip() {
    const [a, b = a] = held.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  surface.onpointerdown = (event) => {
    if (event.button) return;
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixel(event));
    isDrag = held.size > 1;
  };

  surface.onpointermove = (event) => {
    const [last, now] = [held.get(event.pointerId), pixel(event)];
    if (!last) return view.point(view.squareAt(now));
    isDrag ||= Math.hypot(now.x - last.x, now.y - last.y) > SLIP;
    if (!isDrag) return;
    const before = grip();
    held.set(event.pointerId, now);
    const after = grip();
    if (before.spread) view.zoomBy(after.spread / before.spread, view.placeAt(before));
    view.pan(after.x - before.x, after.y - before.y);
  };

  surface.onpointerup = (event) => {
    if (!held.delete(event.pointerId) || isDrag) return;
    view.point(view.squareAt(pixel(event)));
    if (view.pointed) onClick(view.pointed);
  };

  surface.onpointercancel = (event) => { held.delete(event.pointerId); };

  surface.onpointerleave = (event) => {
    if (event.pointerType === 'mouse') view.point(null);
  };

  surface.addEventListener('wheel', (event) => {
    // A page that scrolls past a board goes on scrolling. Ctrl is how a touchpad reports a pinch.
    const isScrolling = event.timeStamp - scrolledAt < 400 || (view.zoom === 1 && event.deltaY > 0);
    if (isScrolling && !event.ctrlKey) return;
    event.preventDefault();
    view.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 300)), view.placeAt(pixel(event)));
  }, { passive: false });

  surface.onkeydown = (event) => {
    const { key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key in ARROWS) view.step(...ARROWS[key].map((way) => way * (event.shiftKey ? 8 : 1)));
    else if (key in ZOOM_KEYS) view.zoomBy(ZOOM_KEYS[key]);
    else if ((key === 'Enter' || key === ' ') && view.pointed) onClick(view.pointed);
    else return;
    event.preventDefault();
  };
}
