// What can be shown. A move makes or undoes one use. A frame is the moves from one time to another,
// where time counts moves.
//
//   kind      'arrival' at a snapshot, 'undo' of one option, or the 'result'
//   snapshot  the latest one entered; `node` is the one that the search stands at
//   own       the options that it chooses or takes back
//   back      how many undos there have been since the snapshot

import { linksUnder } from 'dance.js';
import { bestOf, data, snapshots, solutions } from 'model.js';

export const moves = []; // each with its use, and the top use after it
export const frames = [];
export const linksAt = (time) => linksUnder(moves[time - 1]?.top);

function addFrame(frame) {
  frames.push(Object.assign(frame, { index: frames.length, whole: frame, part: 0, back: frame.back ?? 0 }));
  return frame;
}

/** Rightwards from the item that the search branched on, and wrapping round. */
function inOrderOfUse({ cells }, { parent }) {
  const first = Math.max(0, cells.findIndex(({ item }) => item === parent?.item));
  return [...cells.slice(first), ...cells.slice(0, first)];
}

function buildFrames() {
  const path = []; // for each choice, its cells in the order of use
  let top;

  /** As in Knuth's paper, an item stays covered while the search goes down its list. */
  function undo(nextCell) {
    const { snapshot, node, choices, back } = frames.at(-1);
    const [cells, from] = [path.pop(), moves.length];
    const isHeld = nextCell?.item.isOnce && nextCell.item === cells[0]?.item;
    for (let left = cells.length; left > Number(Boolean(isHeld)); left--) {
      moves.push({ use: top, top: top.below });
      top = top.below;
    }
    const rest = choices.slice(0, -1);
    const above = node?.choices.length > rest.length ? node.parent : node;
    addFrame({ kind: 'undo', snapshot, node: above, choices: rest, own: choices.slice(-1), back: back + 1, from, to: moves.length });
    return isHeld;
  }

  for (const snapshot of snapshots) {
    const { choices, kept } = snapshot;
    const own = choices.slice(kept);
    const orders = own.map((option) => inOrderOfUse(option, snapshot));
    while (path.length > kept + 1) undo();
    const isHeld = path.length > kept && undo(orders[0]?.[0]);
    const from = moves.length;
    for (const { item, colour } of orders.flat().slice(isHeld ? 1 : 0)) {
      top = { item, colour, below: top };
      moves.push({ use: top, top });
    }
    path.push(...orders);
    snapshot.frame = addFrame({ kind: 'arrival', snapshot, node: snapshot, choices, own, from, to: moves.length });
  }
  while (data.exhausted && path.length > data.opening) undo();

  if (data.exhausted || (solutions.length && solutions[0] !== snapshots.at(-1))) {
    const { node, choices, to } = bestOf(solutions)?.frame ?? frames.at(-1);
    addFrame({ kind: 'result', snapshot: snapshots.at(-1), node, choices, own: [], from: to, to });
  }
}
buildFrames();

const partCount = ({ whole }) => whole.to - whole.from;

/** One move of a frame, from 1, as a frame. A frame with no such move stands for itself. */
export function partOf({ whole }, part) {
  if (!(part >= 1 && part <= partCount(whole))) return whole;
  return { ...whole, part, from: whole.from + part - 1, to: whole.from + part };
}

/** The frame after (1) or before (-1) this one. From a part, it is another part. */
export function beside(frame, direction) {
  const inside = partOf(frame, frame.part + direction);
  if (frame.part && inside.part) return inside;
  const other = frames[frame.index + direction];
  return other && frame.part ? partOf(other, direction > 0 ? 1 : partCount(other)) : other;
}
