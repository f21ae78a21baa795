// The address: #step=6 is a snapshot, &back=2 the second undo after it, and &item=3 a part of either.

import { frames, partOf } from 'frames.js';
import { snapshots } from 'model.js';
import { subject } from 'subject.js';

export function addressOf({ kind, snapshot, back, part }, view) {
  const fields = { step: kind === 'result' ? 'end' : snapshot.index + 1, back, item: part, view: view !== subject.firstView && view };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

export function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const number = (name) => Math.max(0, parseInt(asked.get(name), 10) || 0);
  const snapshot = asked.get('step') === 'end' ? undefined : snapshots[Math.max(0, number('step') - 1)];
  const frame = frames.findLast((other) => other.snapshot === snapshot && other.kind !== 'result' && other.back <= number('back'));
  return [partOf(frame ?? frames.at(-1), number('item')), ['lists', 'matrix'].find((view) => view === asked.get('view')) ?? subject.firstView];
}

// Browsers ration changes of address, Safari to 100 in 30 s. So after a burst they wait their turn.
const ration = { burst: 20, gap: 400, due: 0, timer: null };

export function writeAddress(address) {
  clearTimeout(ration.timer);
  if (address === location.hash) return;
  const now = performance.now();
  const wait = ration.due - now - ration.burst * ration.gap;
  if (wait > 0) {
    const old = location.hash; // if the reader changes it meanwhile, theirs stands
    ration.timer = setTimeout(() => old === location.hash && writeAddress(address), wait);
  } else {
    ration.due = Math.max(ration.due, now) + ration.gap;
    history.replaceState(null, '', address);
  }
}
