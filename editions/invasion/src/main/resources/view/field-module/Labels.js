import { RIM, WINDOW } from './Camera.js';
import { isRifleman } from './Game.js';
import { COLOURS, INK, PAPER, clipped, layer, text } from './look.js';

/** From this side of a square, in pixels, its safe value fits on it. */
const ROOM_FOR_VALUE = 96;
const ROOM_FOR_TICK = 64;
const MOST_IN_SIGHT = Math.ceil(WINDOW.width / ROOM_FOR_VALUE) + 2;

/** The figures on and around the field. They keep their size at any zoom. */
export class Labels {
  constructor(stage, game, camera) {
    Object.assign(this, { game, camera });
    this.values = layer(clipped(stage, WINDOW), 'values');
    this.rulers = layer(stage, 'rulers');
    this.texts = new Map();
  }

  draw(time) {
    for (const label of this.texts.values()) label.visible = false;
    this.drawRulers();
    if (this.camera.cell >= ROOM_FOR_VALUE) this.drawValues(time);
  }

  drawRulers() {
    const { camera, game } = this;
    const step = [1, 2, 5].find((squares) => squares * camera.cell >= ROOM_FOR_TICK) ?? 10;
    const corner = camera.toScene({ x: -0.5, y: -0.5 });
    const left = Math.max(WINDOW.left, corner.x - RIM);
    const top = Math.max(WINDOW.top, corner.y - RIM);
    for (let n = 0; n < Math.max(game.width, game.height); n += step) {
      const { x, y } = camera.toScene({ x: n, y: n });
      if (n < game.width && camera.sees({ x, y: top })) this.put(this.rulers, `x${n}`, n, x, top - 26);
      if (n < game.height && camera.sees({ x: left, y })) this.put(this.rulers, `y${n}`, n, left - 32, y);
    }
  }

  drawValues(time) {
    const { camera, game } = this;
    const first = camera.toField({ x: WINDOW.left, y: WINDOW.top });
    const last = camera.toField({ x: WINDOW.left + WINDOW.width, y: WINDOW.top + WINDOW.height });
    const margin = Math.max(22, camera.cell / 7);
    for (let y = Math.round(first.y); y <= Math.round(last.y); y++) {
      for (let x = Math.round(first.x); x <= Math.round(last.x); x++) {
        const piece = game.pieceAt({ x, y }, time);
        if (!game.contains({ x, y }) || (piece && !isRifleman(piece))) continue;
        const place = camera.toScene({ x, y: y + 0.5 });
        const key = [x % MOST_IN_SIGHT, y % MOST_IN_SIGHT].join();
        this.put(this.values, key, game.values[y][x], place.x, place.y - margin).tint = COLOURS[piece?.kind] ?? PAPER;
      }
    }
  }

  /** A text is slow to make, so each key keeps its own. */
  put(parent, key, number, x, y) {
    if (!this.texts.has(key)) {
      const style = { anchor: 0.5, fill: 0xffffff, stroke: INK, strokeThickness: 7, lineJoin: 'round' };
      this.texts.set(key, text(parent, '', 0, 0, style));
    }
    return Object.assign(this.texts.get(key), { text: String(number), x, y, visible: true });
  }
}
