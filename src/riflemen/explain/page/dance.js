// The links, as cover/links.py moves them. The page has no search: the trace says what is chosen.
//
// A use is one item of a chosen option: { item, colour, below }, where `below` is the use before it.
// Uncovering is the exact reverse of covering, so the uses in force are all that the links depend on.

import { items, linked, options } from 'model.js';

const untouched = { up: new Int32Array(linked.length), down: new Int32Array(linked.length) };
for (const item of items) {
  const ring = [item, ...item.cells];
  ring.forEach(({ id }, n) => {
    untouched.up[id] = ring.at(n - 1).id;
    untouched.down[id] = ring[(n + 1) % ring.length].id;
  });
}

/** The links while this use, and all below it, are in force. */
export function linksUnder(top) {
  const [up, down] = [untouched.up.slice(), untouched.down.slice()];
  const isUnlinked = new Uint8Array(linked.length);
  const covers = items.map(() => 0);
  const colours = items.map(() => '');
  const holders = new Array(options.length);
  const effects = new Map();

  function list(item) {
    const cells = [];
    for (let id = down[item.id]; id !== item.id; id = down[id]) cells.push(linked[id]);
    return cells;
  }

  function unlinkOthers(cell) {
    holders[cell.option.id] = cell.item;
    for (const { id } of cell.option.cells) {
      if (id === cell.id) continue;
      down[up[id]] = down[id];
      up[down[id]] = up[id];
      isUnlinked[id] = 1;
    }
  }

  const uses = [];
  for (let use = top; use; use = use.below) uses.push(use);
  for (const use of uses.reverse()) {
    const { item, colour } = use;
    const count = ++covers[item.id];
    const leaving = count === item.most ? list(item).filter((cell) => !colour || cell.colour !== colour) : [];
    leaving.forEach(unlinkOthers);
    colours[item.id] = colour;
    const kind = colour ? (count === 1 ? 'colour' : 'agree') : count === item.most ? 'cover' : 'count';
    effects.set(use, { item, colour, count, kind, all: leaving.map((cell) => cell.option) });
  }

  return {
    list,
    follow: (cell, way) => linked[(way === 'up' ? up : down)[cell.id]],
    covers: (item) => covers[item.id],
    colour: (item) => colours[item.id],
    isCovered: (item) => covers[item.id] === item.most && !colours[item.id],
    isListed: (cell) => !isUnlinked[cell.id],
    isLive: (option) => option.cells.length > 0 && !holders[option.id],
    /** An option that is not live is still in one list: that of the item which unlinked it. */
    holder: (option) => holders[option.id],
    effect: (use) => effects.get(use),
  };
}
