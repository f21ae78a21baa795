// SVG paths for pictures. One unit is one square.
import { svg } from 'dom.js';

/** One mark, as small as a letter. */
export const symbol = (name, shape) => svg('svg', { class: 'symbol', viewBox: '-.7 -.7 1.4 1.4', 'aria-hidden': true },
  svg('path', { class: name, d: `M0 0${shape}` }));

/** An SVG path of one shape at each of these squares. The shape starts at a square's centre. */
export const marks = (shape, squares) => squares.map(({ x, y }) => `M${x} ${y}${shape}`).join('');

export const circle = (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const box = (side) => `m${-side / 2} ${-side / 2}h${side}v${side}h${-side}z`;

export const segment = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;

/** A segment that stops short of a square's centre at either end, so as not to hide what is there. */
export function link(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const at = (share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  const endsOnSquare = Number.isInteger(to.x) && Number.isInteger(to.y);
  return segment(at(0.44 / length), at(endsOnSquare ? 1 - 0.44 / length : 1));
}

/** `r` is half its width. */
export const saucer = (r) => `m${-r} ${0.2 * r}a${r} ${0.4 * r} 0 1 0 ${2 * r} 0a${r} ${0.4 * r} 0 1 0 ${-2 * r} 0`
  + `m${1.5 * r} ${-0.1 * r}a${0.5 * r} ${0.7 * r} 0 1 0 ${-r} 0z`;

const SHADES = 12;

/** The layers under the pieces. The ground is deeper where `values[y][x]` is higher. */
export function ground(values) {
  const [width, height] = [values[0].length, values.length];
  const most = Math.max(...values.flat());
  // Each shade covers all squares from its value up, and the shades add up.
  const shade = Array.from({ length: SHADES - 1 }, (_, index) => values.flatMap((row, y) => {
    const covered = row.map((value) => Number(value * SHADES > most * (index + 1))).join('');
    return [...covered.matchAll(/1+/g)].map(({ index: x, 0: { length } }) => `M${x - 0.5} ${y - 0.5}h${length}v1h${-length}z`);
  }).join(''));
  const lines = [...values[0].map((_, x) => `M${x - 0.5} -.5v${height}`), ...values.map((_, y) => `M-.5 ${y - 0.5}h${width}`)];
  return { ground: `M-.5 -.5h${width}v${height}h${-width}z`, shade, 'grid-lines': lines.join('') };
}
