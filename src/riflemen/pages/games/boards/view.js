const WIDEST_CELL = 72; // pixels
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** What the boards of a pair share: the zoom, the centre, and the square that is pointed at. */
export class View {
  size = { width: 1, height: 1 }; // of a board, in pixels
  columns = 1;
  rows = 1;
  zoom = 1;
  centre = { x: 0, y: 0 };
  pointed = null;

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** The side of a square, in pixels, when the whole grid is shown. */
  get fit() {
    return Math.min(this.size.width / this.columns, this.size.height / this.rows);
  }

  get cell() {
    return this.fit * this.zoom;
  }

  get mostZoom() {
    return Math.max(1, WIDEST_CELL / this.fit);
  }

  /** What a board shows, in squares. The centre of the first square is (0, 0). */
  get visible() {
    const [width, height] = [this.size.width / this.cell, this.size.height / this.cell];
    return { left: this.centre.x - width / 2, top: this.centre.y - height / 2, width, height };
  }

  resize(size) {
    this.size = size;
    this.look(this.centre, this.zoom);
  }

  /** As near to this centre and zoom as the grid's edges allow. */
  look({ x, y }, zoom) {
    this.zoom = clamp(zoom, 1, this.mostZoom);
    const { width, height } = this.visible;
    const within = (place, count, shown) => {
      const half = Math.min(count, shown) / 2;
      return clamp(place, half - 0.5, count - 0.5 - half);
    };
    this.centre = { x: within(x, this.columns, width), y: within(y, this.rows, height) };
    this.onChange();
  }

  /** The place under a pixel of a board. */
  placeAt(pixel) {
    const { left, top } = this.visible;
    return { x: left + pixel.x / this.cell, y: top + pixel.y / this.cell };
  }

  squareAt(pixel) {
    const place = this.placeAt(pixel);
    const [x, y] = [Math.floor(place.x + 0.5), Math.floor(place.y + 0.5)];
    return x >= 0 && x < this.columns && y >= 0 && y < this.rows ? { x, y } : null;
  }

  pan(across, down) {
    this.look({ x: this.centre.x - across / this.cell, y: this.centre.y - down / this.cell }, this.zoom);
  }

  /** `fixed` stays where it is on the screen. */
  zoomBy(factor, fixed = this.pointed ?? this.centre) {
    const zoom = clamp(this.zoom * factor, 1, this.mostZoom);
    const towards = (axis) => fixed[axis] + (this.centre[axis] - fixed[axis]) * this.zoom / zoom;
    this.look({ x: towards('x'), y: towards('y') }, zoom);
  }

  /** Fill the board with these squares, and a margin. */
  showArea({ x, y, width, height }) {
    const cell = Math.min(this.size.width / (width + 2), this.size.height / (height + 2));
    this.look({ x: x + (width - 1) / 2, y: y + (height - 1) / 2 }, cell / this.fit);
  }

  point(square) {
    if (square?.x === this.pointed?.x && square?.y === this.pointed?.y) return;
    this.pointed = square;
    this.onChange();
  }

  /** Move the pointed square, and follow it when it would go out of sight. */
  step(across, down) {
    const from = this.pointed ?? { x: Math.round(this.centre.x) - across, y: Math.round(this.centre.y) - down };
    const to = { x: clamp(from.x + across, 0, this.columns - 1), y: clamp(from.y + down, 0, this.rows - 1) };
    const { width, height } = this.visible;
    const near = (axis, shown) => clamp(this.centre[axis], to[axis] + 1 - shown / 2, to[axis] - 1 + shown / 2);
    this.pointed = to;
    this.look({ x: near('x', width), y: near('y', height) }, this.zoom);
  }
}
