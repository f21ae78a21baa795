import { html, svg, update, wrappable } from 'dom.js';
import { listen } from 'gestures.js';
import { box, marks } from 'shapes.js';

// From these sides of a square, in pixels, a board has its grid, its finer marks, and its numbers.
const GRIDDED = 14;
const NEAR = 26;
const NUMBERED = 36;
const LETTER_WIDTH = 8;

const paths = (layers) => Object.entries(layers).flatMap(
  ([name, shapes]) => [shapes].flat().map((d) => svg('path', { class: name, d })));

/** One picture, with its caption, its rulers, and words about the square that is pointed at. */
export class Board {
  #drawn = ''; // the view that the rulers and numbers are for

  constructor(view, onClick) {
    this.view = view;
    this.groups = Object.fromEntries(['layers', 'numbers', 'notes', 'pointing'].map(
      (name) => [name, svg('g', { class: name })]));
    this.image = svg('svg', { 'aria-hidden': true }, ...Object.values(this.groups));
    this.surface = html('div', { class: 'surface', tabindex: 0, role: 'application' }, this.image);
    this.caption = html('figcaption');
    this.across = html('div', { class: 'ruler across', 'aria-hidden': true });
    this.down = html('div', { class: 'ruler down', 'aria-hidden': true });
    this.words = html('p', { class: 'pointed-words', 'aria-live': 'polite' });
    this.element = html('figure', {}, this.caption,
      html('div', { class: 'frame' }, this.across, this.down, this.surface), this.words);
    listen(this.surface, view, onClick);
  }

  show(label, picture) {
    this.picture = picture;
    const { headline, detail, isFault } = picture.caption;
    this.caption.replaceChildren(html('span', { class: 'name' }, ...wrappable(label)), ' ',
      html('b', { class: isFault ? 'number lost' : 'number' }, headline), ' ', html('small', {}, detail));
    this.surface.ariaLabel = `${label}. The arrow keys point at a square; plus and minus zoom.`;
    this.groups.layers.replaceChildren(...paths(picture.layers));
    this.#drawn = '';
  }

  /** Layers that are no part of the picture, such as the outline of a region. */
  annotate(layers) {
    this.groups.notes.replaceChildren(...paths(layers));
  }

  draw() {
    const { view, picture } = this;
    const { left, top, width, height } = view.visible;
    const viewBox = [left, top, width, height].join(' ');
    if (this.#drawn !== viewBox + view.cell) {
      this.#drawn = viewBox + view.cell;
      update(this.image, { viewBox });
      this.surface.classList.toggle('zoomed', view.zoom > 1);
      this.surface.classList.toggle('gridded', view.cell >= GRIDDED);
      this.surface.classList.toggle('near', view.cell >= NEAR);
      this.#drawRuler(this.across, picture.columns, left, width, 'left');
      this.#drawRuler(this.down, picture.rows, top, height, 'top');
      this.#drawNumbers();
    }
    const { words = '', layers = {} } = view.pointed ? picture.point(view.pointed) : {};
    const cursor = marks(box(1), view.pointed ? [view.pointed] : []);
    this.groups.pointing.replaceChildren(...paths({ ...layers, cursor }));
    if (this.words.textContent !== words) this.words.textContent = words;
  }

  #drawRuler(ruler, labels, start, shown, side) {
    const room = LETTER_WIDTH * (1 + String(labels.at(-1)).length);
    const every = [1, 2, 5, 10].find((step) => step * this.view.cell >= room) ?? 20;
    ruler.replaceChildren(...between(start, shown, labels.length).filter((at) => at % every === 0).map(
      (at) => html('span', { style: `${side}: ${(at - start) * this.view.cell}px` }, labels[at])));
  }

  /** In pixels, since a browser places a text of under one unit badly. */
  #drawNumbers() {
    const { cell, visible, columns, rows } = this.view;
    const ys = cell < NUMBERED ? [] : between(visible.top + 0.4, visible.height - 0.8, rows); // none is cut
    const xs = between(visible.left + 0.4, visible.width - 0.8, columns);
    update(this.groups.numbers, { transform: `scale(${1 / cell})` });
    this.groups.numbers.replaceChildren(...ys.flatMap((y) => xs.flatMap((x) => {
      const { text, isOnPiece } = this.picture.number({ x, y }) ?? {};
      if (!text) return [];
      return svg('text', { x: x * cell, y: y * cell, class: isOnPiece ? 'on-piece' : '' }, text);
    })));
  }
}

/** The indices below `count` that lie in this stretch. */
function between(start, length, count) {
  return [...Array(count).keys()].filter((index) => index >= start && index <= start + length);
}
