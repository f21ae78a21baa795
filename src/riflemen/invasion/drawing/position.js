// A field with an answer on it, and all that follows from the rules.
import { FIXED } from 'pieces.js';
import { axes, contains, isRifleman } from 'tracing.js';

const FIELD = { '#': 'rock', U: 'ufo', R: 'early' };
const ORDERS = { R: 'placed', P: 'post' };

export const worth = (pieces) => pieces.filter(isRifleman).reduce((sum, { value }) => sum + value, 0);

export class Position {
  /** The orders that cannot be carried out: { index, reason, x, y }. All the others are on the grid. */
  refused = [];

  /** Each order is ["R" or "P", x, y], or [a text that is no order]. */
  constructor({ rows, values, posts }, orders) {
    Object.assign(this, { orders, values, sparePosts: posts, width: rows[0].length, height: rows.length });
    const piece = (kind, x, y) => kind && { kind, x, y, value: values[y][x] };
    this.grid = rows.map((row, y) => [...row].map((mark, x) => piece(FIELD[mark], x, y)));
    orders.forEach(([kind, x, y], index) => {
      const reason = this.#objection(kind, { x, y });
      if (reason) this.refused.push({ index, reason, x, y });
      else this.grid[y][x] = piece(ORDERS[kind], x, y);
      if (!reason && kind === 'P') this.sparePosts--;
    });
    this.pieces = this.grid.flat().filter(Boolean);
    this.riflemen = this.pieces.filter(isRifleman);
    this.lines = this.riflemen.flatMap((man) => axes(this, man).map(([ahead, behind]) => ({ man, ahead, behind })));
    /** Each pair of riflemen in each other's line of fire, once. */
    this.clashes = this.lines.filter(({ ahead }) => isRifleman(ahead.piece)).map(({ man, ahead }) => [man, ahead.piece]);
    this.points = worth(this.riflemen);
  }

  #objection(kind, square) {
    if (square.x === undefined) return 'cannot be read';
    if (!contains(this, square)) return 'is off the field';
    const piece = this.pieceAt(square);
    if (piece) return `is on ${FIXED[piece.kind] ?? 'a square that an earlier order took'}`;
    return kind === 'P' && !this.sparePosts ? 'is one post too many' : '';
  }

  pieceAt({ x, y }) {
    return this.grid[y][x];
  }

  all(kind) {
    return this.pieces.filter((piece) => piece.kind === kind);
  }

  /** The riflemen whose lines of fire reach a square. */
  reaching(square) {
    return axes(this, square).flat().map((end) => end.piece).filter(isRifleman);
  }

  /** How many pairs of riflemen would clash if this square's piece were not there. */
  pairsShielded(square) {
    return axes(this, square).filter((ends) => ends.every((end) => isRifleman(end.piece))).length;
  }

  /** The free squares that no line of fire crosses, the most valuable first. */
  openSquares() {
    const squares = this.values.flatMap((row, y) => row.map((value, x) => ({ x, y, value })));
    const open = squares.filter((square) => !this.pieceAt(square) && !this.reaching(square).length);
    return open.sort((a, b) => b.value - a.value);
  }

  idlePosts() {
    return this.all('post').filter((post) => !this.pairsShielded(post));
  }
}
