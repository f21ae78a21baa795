import { ease } from '../core/transitions.js';

/** The part of the scene that shows the field. The rulers are above it and on its left. */
export const WINDOW = { left: 76, top: 56, width: 1056, height: 1008 };
export const RIM = 10;
const LARGEST_CELL = 220;
const CLOSE_CELL = 112;
const BLAME_CELL = 76;
const MIDDLE = { x: WINDOW.left + WINDOW.width / 2, y: WINDOW.top + WINDOW.height / 2 };

/** `x` and `y` are the place in the field at the window's middle; `cell` is a square's side. */
export class Camera {
  constructor(game) {
    this.game = game;
    // The field has a margin when a bad square lies outside it.
    this.margin = game.cause.every((square) => game.contains(square)) ? 0 : 1.25;
    this.widest = Math.min(LARGEST_CELL, fit(game.width + 2 * this.margin, game.height + 2 * this.margin));
    this.look(0, 0, this.widest);
  }

  look(x, y, cell) {
    this.cell = Math.max(this.widest, Math.min(LARGEST_CELL, cell));
    const within = (place, squares, pixels) => {
      const middle = (squares - 1) / 2;
      const play = Math.max(0, squares / 2 + this.margin - (pixels / 2 - RIM) / this.cell);
      return Math.max(middle - play, Math.min(middle + play, place));
    };
    this.x = within(x, this.game.width, WINDOW.width);
    this.y = within(y, this.game.height, WINDOW.height);
  }

  /** Closes in on these squares, unless the user has taken the camera. */
  approach(squares, progress) {
    if (this.steered || !squares.length) return;
    const [a, b = a] = squares;
    const close = Math.min(BLAME_CELL, fit(Math.abs(a.x - b.x) + 6, Math.abs(a.y - b.y) + 6));
    const cell = this.widest * Math.max(1, close / this.widest) ** ease(progress);
    this.look((a.x + b.x) / 2, (a.y + b.y) / 2, cell);
  }

  /** Keeps the place under `point` where it is. Returns whether there was room to zoom. */
  zoom(point, factor) {
    const { x, y } = this.toField(point);
    const before = this.cell;
    this.look(this.x, this.y, before * factor);
    const after = this.toField(point);
    this.look(this.x + x - after.x, this.y + y - after.y, this.cell);
    if (this.cell !== before) this.steered = true;
    return this.cell !== before;
  }

  toggle(point) {
    this.zoom(point, this.cell > this.widest ? 0 : Math.max(1, CLOSE_CELL / this.cell));
  }

  drag(dx, dy) {
    this.look(this.x - dx / this.cell, this.y - dy / this.cell, this.cell);
    this.steered = true;
  }

  toScene({ x, y }) {
    return { x: MIDDLE.x + (x - this.x) * this.cell, y: MIDDLE.y + (y - this.y) * this.cell };
  }

  toField({ x, y }) {
    return { x: this.x + (x - MIDDLE.x) / this.cell, y: this.y + (y - MIDDLE.y) / this.cell };
  }

  sees({ x, y }) {
    return Math.abs(x - MIDDLE.x) <= WINDOW.width / 2 && Math.abs(y - MIDDLE.y) <= WINDOW.height / 2;
  }

  /** The square under the pointer, if there is one. */
  pointed() {
    if (!this.pointer || !this.sees(this.pointer)) return undefined;
    const { x, y } = this.toField(this.pointer);
    const square = { x: Math.round(x), y: Math.round(y) };
    return this.game.contains(square) ? square : undefined;
  }
}

/** The largest square with which so many columns and rows fit in the window. */
function fit(columns, rows) {
  return Math.min((WINDOW.width - 2 * RIM) / columns, (WINDOW.height - 2 * RIM) / rows);
}
