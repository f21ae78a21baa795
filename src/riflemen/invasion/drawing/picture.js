import { counted, figure } from 'dom.js';
import { SHAPES, named } from 'pieces.js';
import { Position } from 'position.js';
import { ground, link, marks, segment } from 'shapes.js';
import { axes, isRifleman, nearest } from 'tracing.js';

export { Study } from 'study.js';

const NAMES = { placed: 'Rifleman', early: 'Early rifleman', post: 'Post', rock: 'Rock', ufo: 'UFO' };
const KEY = {
  placed: 'rifleman',
  early: 'early rifleman',
  post: 'post',
  rock: 'rock',
  ufo: 'UFO',
  shade: 'safer ground',
  open: 'room for a rifleman',
  idle: 'post that shields nobody',
  fault: 'at fault',
};

const crew = (riflemen, posts) => `${counted(riflemen, 'rifleman', 'riflemen')}, ${counted(posts, 'post')}`;

export class Picture {
  key = Object.entries(KEY).map(([kind, words]) => [kind, SHAPES[kind], words]);

  constructor(setup, { orders, loss: given = null }) {
    const position = new Position(setup, orders);
    const { clashes, points, refused, riflemen } = position;
    const misplaced = refused.filter(({ x }) => x !== undefined);
    const loss = given ?? (misplaced.length < refused.length ? 'malformed' : refused.length ? 'illegal' : null);
    Object.assign(this, { setup, position, isLegal: !loss && !clashes.length });
    this.columns = setup.values[0].map((_, x) => x);
    this.rows = setup.values.map((_, y) => y);
    this.score = this.isLegal ? points : 0;
    this.open = this.isLegal ? position.openSquares() : [];
    this.idle = this.isLegal ? position.idlePosts() : [];
    this.caption = {
      headline: this.isLegal ? figure(points) : loss ?? counted(clashes.length, 'clash', 'clashes'),
      detail: crew(riflemen.length, position.all('post').length),
      isFault: !this.isLegal,
    };
    // A square off the field is ringed on the edge that it lies beyond.
    const halfIn = (place, count) => Math.max(-0.5, Math.min(count - 0.5, place));
    const faults = refused.length
      ? misplaced.map(({ x, y }) => ({ x: halfIn(x, position.width), y: halfIn(y, position.height) }))
      : clashes.flat();
    const pieces = Object.keys(NAMES).map((kind) => [kind, marks(SHAPES[kind], position.all(kind))]);
    this.layers = {
      ...ground(setup.values),
      fire: position.lines.map(({ ahead, behind }) => segment(ahead, behind)).join(''),
      clash: refused.length ? '' : clashes.map((pair) => segment(...pair)).join(''),
      ...Object.fromEntries(pieces),
      open: marks(SHAPES.open, this.open),
      idle: marks(SHAPES.idle, this.idle),
      fault: marks(SHAPES.fault, faults),
    };
  }

  /** The same field with other orders. */
  withOrders(orders) {
    return new Picture(this.setup, { orders });
  }

  number(square) {
    const piece = this.position.pieceAt(square);
    const text = String(this.setup.values[square.y][square.x]);
    if (!piece) return { text };
    return isRifleman(piece) ? { text, isOnPiece: true } : null;
  }

  /** A rifleman shows his own lines, but for those drawn as clashes; any other square, those that reach it. */
  point(square) {
    const { position } = this;
    const piece = position.pieceAt(square);
    const reaching = position.reaching(square);
    const ends = isRifleman(piece) ? axes(position, square).flat().filter((end) => !isRifleman(end.piece)) : reaching;
    const layers = { 'pointed-lines': ends.map((end) => link(square, end)).join('') };
    const title = `${NAMES[piece?.kind] ?? 'Free square'} at ${named(square)}`;
    const lines = counted(reaching.length, 'line of fire', 'lines of fire');
    if (piece && !isRifleman(piece)) {
      const pairs = counted(position.pairsShielded(square), 'pair');
      return { layers, words: `${title}: stops ${lines}, and keeps ${pairs} of riflemen apart.` };
    }
    const ufo = nearest(position.all('ufo'), square);
    const value = figure(this.setup.values[square.y][square.x]);
    const crossed = reaching.length ? `In ${lines}.` : 'In no line of fire.';
    return {
      layers: { ...layers, 'to-ufo': link(square, ufo) },
      words: `${title}: safe value ${value}, from the UFO at ${named(ufo)}. ${crossed}`,
    };
  }
}
