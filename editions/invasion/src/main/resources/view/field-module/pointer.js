import { HEIGHT, WIDTH } from '../core/constants.js';

const PIXELS_A_LINE = 33;
const WHEEL_TO_DOUBLE = 300;

/** Lets a mouse or a finger steer the camera. The handlers replace those of an earlier scene. */
export function follow(canvas, camera, changed) {
  let held = false;

  function on(name, handle) {
    canvas[`on${name}`] = (event) => {
      const box = canvas.getBoundingClientRect();
      const before = camera.pointer;
      camera.pointer = {
        x: (event.clientX - box.left) * WIDTH / box.width,
        y: (event.clientY - box.top) * HEIGHT / box.height,
      };
      handle(event, camera.pointer, before);
      canvas.style.cursor = held ? 'grabbing' : camera.pointed() ? 'crosshair' : '';
      changed();
      // An idle player stops drawing, and wakes only when the mouse moves.
      canvas.dispatchEvent(new MouseEvent('mousemove', event));
    };
  }

  on('wheel', (event, point) => {
    const turned = event.deltaY * (event.deltaMode ? PIXELS_A_LINE : 1);
    // With no room left to zoom, the wheel scrolls the page.
    if (camera.sees(point) && camera.zoom(point, 2 ** (-turned / WHEEL_TO_DOUBLE))) event.preventDefault();
  });
  on('dblclick', (event, point) => camera.sees(point) && camera.toggle(point));
  on('pointerdown', (event, point) => {
    held = event.button === 0 && camera.sees(point);
    if (held) canvas.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event, point, before) => held && camera.drag(point.x - before.x, point.y - before.y));
  on('lostpointercapture', () => { held = false; });
  on('pointerleave', (event) => {
    if (event.pointerType === 'mouse') camera.pointer = undefined;
  });
}
