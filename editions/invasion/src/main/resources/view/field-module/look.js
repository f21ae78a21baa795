// The colours suit colour-blind eyes, and no two kinds of piece have the same shape.
export const INK = 0x12142b;
export const PAPER = 0xf4f1e8;
export const MUTED = 0xaeb4d6;
export const OOZE = 0xf0b0ff;
export const ALARM = 0xff4f7b;
export const COLOURS = { placed: 0x6cc7ff, early: 0xffb13b };

/** From this side of a square, in pixels, a piece is a figure and no longer a dot. */
const NEAR = 44;
/** Spelt out, so that the check can tell that none is missing. */
const PICTURES = {
  placed: ['placed.png', 'placed-far.png'],
  early: ['early.png', 'early-far.png'],
  post: ['post.png', 'post-far.png'],
  rock: ['rock.png', 'rock-far.png'],
  ufo: ['ufo.png', 'ufo-far.png'],
};

export function picture(kind, cell) {
  const [near, far] = PICTURES[kind];
  return PIXI.Texture.from(cell < NEAR ? far : near);
}

export function sprite(parent, image) {
  const made = parent.addChild(PIXI.Sprite.from(image));
  made.anchor.set(0.5);
  return made;
}

/** `anchor` is 0 for a text that starts at x, and 1 for one that ends there. */
export function text(parent, words, x, y, { anchor = 0, ...style } = {}) {
  const made = parent.addChild(new PIXI.Text(words, {
    fontFamily: ['Lato', 'Arial', 'sans-serif'], fontWeight: 'bold', fontSize: 36, fill: PAPER, ...style,
  }));
  made.anchor.set(anchor, 0.5);
  made.position.set(x, y);
  return made;
}

export function layer(parent, name) {
  return parent.addChild(Object.assign(new PIXI.Container(), { name }));
}

/** A layer that shows only what falls in this rectangle. */
export function clipped(parent, { left, top, width, height }) {
  const made = layer(parent);
  made.mask = parent.addChild(new PIXI.Graphics().beginFill(0).drawRect(left, top, width, height));
  return made;
}
