// How pieces are drawn and squares are named.
import { box, circle, saucer } from 'shapes.js';

const diamond = (r) => `m0 ${-r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
/** No two kinds have the same shape, so colour is never the only sign. */
export const SHAPES = {
  placed: circle(0.46),
  early: box(0.84),
  post: diamond(0.5),
  rock: box(1),
  ufo: saucer(0.6),
  shade: box(1.2),
  open: circle(0.4),
  idle: diamond(0.7),
  spare: diamond(0.5),
  changed: box(1.2),
  fault: circle(0.62),
};

/** The pieces that come with a field. */
export const FIXED = { rock: 'a rock', ufo: 'a UFO', early: 'an early rifleman' };

export const named = ({ x, y }) => `(${x}, ${y})`;
