import { counted } from 'dom.js';
import { box, circle, ground, link, marks, saucer } from 'shapes.js';

const SHAPES = { placed: circle(0.4), early: box(0.78), ufo: saucer(0.42), fault: circle(0.48) };
const KEY = { placed: 'placed by the bot', early: 'arrived first', ufo: 'UFO', fault: 'at fault' };
const AXES = [[1, 0], [0, 1], [1, 1], [1, -1]];

const isOn = (a, b) => a.x === b.x && a.y === b.y;
const isInLine = (a, b) => AXES.some(([dx, dy]) => (b.x - a.x) * dy === (b.y - a.y) * dx);

export class Picture {
  key = Object.entries(KEY).map(([kind, words]) => [kind, SHAPES[kind], words]);

  constructor(setup, { placed, clash, total }) {
    const { files, ranks, values, early, ufo } = setup;
    Object.assign(this, { setup, columns: files, rows: ranks, riflemen: [...early, ...placed] });
    const unfinished = clash.length ? 'a clash' : `${this.riflemen.length} of ${files.length} riflemen`;
    this.caption = { headline: total?.toFixed(6) ?? unfinished, detail: '', isFault: total === null };
    this.layers = {
      ...ground(values),
      ufo: marks(SHAPES.ufo, [ufo]),
      clash: clash.length ? link(...clash) : '',
      early: marks(SHAPES.early, early),
      placed: marks(SHAPES.placed, placed),
      fault: marks(SHAPES.fault, clash),
    };
  }

  #hasRifleman(square) {
    return this.riflemen.some((man) => isOn(man, square));
  }

  number(square) {
    const text = this.setup.values[square.y][square.x].toFixed(2);
    if (this.#hasRifleman(square)) return { text, isOnPiece: true };
    return isOn(square, this.setup.ufo) ? null : { text };
  }

  /** A rifleman shows his own lines; any other square, those that reach it. */
  point(square) {
    const { values, ufo } = this.setup;
    const name = ({ x, y }) => this.columns[x] + this.rows[y];
    const others = this.riflemen.filter((man) => !isOn(man, square) && isInLine(man, square));
    const far = (dx, dy) => ({ x: square.x + dx * values.length, y: square.y + dy * values.length });
    const ends = this.#hasRifleman(square)
      ? AXES.flatMap(([dx, dy]) => [far(dx, dy), far(-dx, -dy)])
      : others;
    const value = values[square.y][square.x].toFixed(6);
    const crossed = `In line with ${counted(others.length, 'rifleman', 'riflemen')}`;
    const who = others.length ? `: ${others.map(name).join(', ')}` : '';
    return {
      words: `${name(square)}: safe value ${value}, from the UFO at ${name(ufo)}. ${crossed}${who}.`,
      layers: { 'pointed-lines': ends.map((end) => link(square, end)).join(''), 'to-ufo': link(square, ufo) },
    };
  }
}
