// What can be shown. A frame is the moves from one time to another, where time counts moves.
//
//   kind      'arrival' at a snapshot, 'undo' of one rifleman, or the 'result'
//   snapshot  the latest one entered; `node` is the one that the search stands at
//   own       the options that it places or takes back
//   back      how many undos there have been since the snapshot

const moves = [];
const frames = [];

function addFrame(frame) {
  frames.push(Object.assign(frame, { index: frames.length, whole: frame, part: 0 }));
  return frame;
}

for (const [step, isUndo, recorded] of data.frames) {
  const snapshot = snapshots[step];
  const before = frames.at(-1) ?? { choices: [] };
  const from = moves.length;
  for (const [item, writes] of recorded) moves.push({ item: items[item], writes, covers: !isUndo });
  const span = { snapshot, from, to: moves.length };
  if (isUndo) {
    const choices = before.choices.slice(0, -1);
    const node = pathTo(snapshot).findLast((earlier) => earlier.choices.length <= choices.length);
    addFrame({ ...span, kind: 'undo', node, choices, own: before.choices.slice(-1), back: before.back + 1 });
  } else {
    const { choices } = snapshot;
    const own = choices.slice(before.choices.length);
    snapshot.frame = addFrame({ ...span, kind: 'arrival', node: snapshot, choices, own, back: 0 });
  }
}

if (data.exhausted || (best && (formations.length > 1 || best !== snapshots.at(-1)))) {
  const { node, choices, to } = best?.frame ?? frames.at(-1);
  addFrame({ kind: 'result', snapshot: snapshots.at(-1), node, choices, own: [], back: 0, from: to, to });
}

const partCount = ({ whole }) => whole.to - whole.from;

/** One move of a frame, from 1, as a frame. A frame with no such move stands for itself. */
function partOf({ whole }, part) {
  if (!(part >= 1 && part <= partCount(whole))) return whole;
  return { ...whole, part, from: whole.from + part - 1, to: whole.from + part };
}

/** The frame after (1) or before (-1) this one. From a part, it is another part. */
function beside(frame, direction) {
  const inside = partOf(frame, frame.part + direction);
  if (frame.part && inside.part) return inside;
  const other = frames[frame.index + direction];
  return other && frame.part ? partOf(other, direction > 0 ? 1 : partCount(other)) : other;
}

/** The solver's links at a time. The page only replays what the solver wrote. */
function linksAt(time) {
  const targets = new Uint16Array(2 * linked.length);
  const covered = new Uint8Array(items.length);
  const replay = (writes) => {
    for (let n = 0; n < writes.length; n += 2) targets[writes[n]] = writes[n + 1];
  };
  replay(data.start);
  for (let then = 0; then < time; then++) {
    replay(moves[then].writes);
    covered[moves[then].item.id] = moves[then].covers;
  }
  const follow = (cell, way) => linked[targets[2 * cell.id + (way === 'down')]];
  const lists = items.map((item) => {
    const cells = [];
    for (let cell = follow(item, 'down'); cell !== item; cell = follow(cell, 'down')) cells.push(cell);
    return cells;
  });
  const listed = new Set(lists.flat());
  const isCovered = (item) => covered[item.id] === 1;
  return {
    follow,
    isCovered,
    list: (item) => lists[item.id],
    isListed: (cell) => listed.has(cell),
    isLive: (option) => option.cells.some((cell) => listed.has(cell) && !isCovered(cell.item)),
    /** An option that is not live is still in one list: that of the item which unlinked it. */
    holder: (option) => option.cells.find((cell) => listed.has(cell) && isCovered(cell.item))?.item,
  };
}
