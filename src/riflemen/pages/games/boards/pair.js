// <board-pair>: one or two answers to a setup, on boards that share a view.
//
// The edition's picture.js exports the class `Picture`, made from what its Drawing gives for a
// setup and an answer. One unit is one square, and (0, 0) is the centre of the top left one.
//   columns, rows   the labels of the rulers
//   caption         { headline, detail, isFault }
//   layers          by CSS class, the lowest first: an SVG path, or a list of them
//   key             [class, shape, name] for each kind of mark; listed while a layer has any
//   point(square)   { words, layers } for the square that is pointed at
//   number(square)  { text, isOnPiece } to write on a square that is large enough, or nothing
// It may also export `Study`, which adds panels to the games page: see page/boards.js.
import { Board } from 'board.js';
import { html } from 'dom.js';
import { Picture } from 'picture.js';
import { symbol } from 'shapes.js';
import { View } from 'view.js';

class BoardPair extends HTMLElement {
  view = new View(() => this.#redraw());
  /** Gets a square of the first board. */
  onSquare = () => {};
  /** Is called after each change of the view. */
  onView = () => {};
  boards = [new Board(this.view, (square) => this.onSquare(square)), new Board(this.view, () => {})];
  #key = html('p', { class: 'board-key' });
  #zooms = [['−', 'Zoom out', 1 / 2], ['+', 'Zoom in', 2], ['Whole', 'Show the whole board', 0]].map(
    ([text, title, factor]) => html('button', {
      type: 'button', title, 'aria-label': title, onclick: () => this.view.zoomBy(factor),
    }, text));

  connectedCallback() {
    const given = this.querySelector('script');
    this.replaceChildren(
      html('div', { class: 'boards' }, ...this.boards.map((board) => board.element)),
      html('div', { class: 'board-foot' }, this.#key, html('div', { class: 'zooms' }, ...this.#zooms)));
    new ResizeObserver(() => this.#measure()).observe(this.boards[0].surface);
    if (given) {
      const { setup, sides } = JSON.parse(given.textContent);
      this.show(sides.map(({ label, answer }) => ({ label, picture: new Picture(setup, answer) })));
    }
  }

  /** The zoom stays as it is. */
  show(sides) {
    const [{ picture: { columns, rows, key } }] = sides;
    this.style.setProperty('--columns', columns.length);
    this.style.setProperty('--rows', rows.length);
    this.style.setProperty('--boards', sides.length);
    this.boards.forEach((board, index) => {
      board.element.hidden = !sides[index];
      if (sides[index]) board.show(sides[index].label, sides[index].picture);
    });
    const used = key.filter(([name]) => sides.some(({ picture }) => picture.layers[name]));
    this.#key.replaceChildren(...used.map(([name, shape, words]) => html('span', {}, symbol(name, shape), words)));
    Object.assign(this.view, { columns: columns.length, rows: rows.length });
    this.#measure();
  }

  /** Bring these squares of the first board into the window. */
  showArea(area) {
    this.view.showArea(area);
    this.boards[0].element.scrollIntoView({ block: 'nearest' });
  }

  showSquare({ x, y }) {
    this.showArea({ x: x - 6, y: y - 6, width: 13, height: 13 });
    this.view.point({ x, y });
  }

  #measure() {
    const { width, height } = this.boards[0].surface.getBoundingClientRect();
    if (width) this.view.resize({ width, height });
  }

  #redraw() {
    const { zoom, mostZoom } = this.view;
    const [out, closer, whole] = this.#zooms;
    out.ariaDisabled = whole.ariaDisabled = zoom === 1;
    closer.ariaDisabled = zoom === mostZoom;
    closer.parentElement.hidden = mostZoom < 1.5 && zoom === 1;
    for (const board of this.boards) if (board.picture && !board.element.hidden) board.draw();
    this.onView();
  }
}

customElements.define('board-pair', BoardPair);
