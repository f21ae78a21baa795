// The whole search at a glance: the list of frames, and the tree. Of a long search, each shows the
// part round the current step, so that a step takes no longer than in a short one.

import { byId, svg } from 'dom.js';
import { frames } from 'frames.js';
import { centreIfHidden } from 'items.js';
import { longest, make, names, pathTo, snapshots, solutions } from 'model.js';
import { makeTabStop } from 'pointing.js';
import { subject } from 'subject.js';

const MARKS = { open: '', dead: '✕', solved: '★' };
const LISTED = 150; // frames on either side of the current one
const LEVEL = 30;
const MAX_LEVELS = 16;
const IS_TREE_WHOLE = snapshots.length <= 150 && snapshots.every(({ choices }) => choices.length < MAX_LEVELS);

function rowOf({ kind, snapshot, own }) {
  if (kind === 'undo') return make('button', 'undo', make('span', 'step', '↩'), make('span', '', `take back ${names(own)}`));
  if (kind === 'result') return make('button', 'result', make('span'), make('span', '', 'the result'));
  return make('button', snapshot.kind,
    make('span', 'step', snapshot.index + 1),
    make('span', 'choices', subject.summary(snapshot.choices) || 'the start'),
    make('span', 'mark', MARKS[snapshot.kind]),
    solutions.length > 1 && snapshot.total !== null ? make('span', 'total', snapshot.total.toFixed(6)) : '');
}

export function drawSteps({ index }, go) {
  const list = byId('snapshots');
  const hadFocus = list.contains(document.activeElement);
  const first = Math.max(0, Math.round(index / LISTED) - 1) * LISTED;
  if (list.first !== first) {
    list.first = first;
    list.replaceChildren(...frames.slice(first, first + 2 * LISTED).map((frame) =>
      Object.assign(rowOf(frame), { tabIndex: -1, onclick: () => go(frame) })));
  }
  const button = list.children[index - first];
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  button.setAttribute('aria-current', 'step');
  makeTabStop(button);
  if (hadFocus) button.focus({ preventScroll: true });
  centreIfHidden(list, 'Top', button.offsetTop, button.offsetHeight);
}

for (const node of snapshots.toReversed()) node.steps = node.children.reduce((sum, { steps }) => sum + steps, 1);
const choiceOf = ({ parent, choices }) => (parent ? choices.at(-1).name : '•');
const boxFor = (nodes, label) => 7 + 7.3 * longest(nodes.map(label));

/** Every node, with its parent above the middle of its children. */
function wholeTree() {
  const leaves = snapshots.filter(({ children }) => !children.length);
  const box = boxFor(snapshots, choiceOf);
  const gap = Math.max(box + 1.5, Math.min(70, (byId('tree').clientWidth - 2) / leaves.length));
  const xs = new Map(leaves.map((leaf, n) => [leaf, (n + 0.5) * gap]));
  for (const node of snapshots.toReversed()) {
    if (!xs.has(node)) xs.set(node, (xs.get(node.children[0]) + xs.get(node.children.at(-1))) / 2);
  }
  const spots = snapshots.map((node) => ({
    node, x: xs.get(node), level: pathTo(node).length - 1, label: choiceOf(node), mark: node.children.length ? '' : MARKS[node.kind],
  }));
  return { spots, box, width: leaves.length * gap };
}

/** A row for each level of the path, with every option that the trace tries there. */
function pathTree(path) {
  const rows = [path.slice(0, 1), ...path.map(({ children }) => children)].filter((row) => row.length).slice(-MAX_LEVELS);
  const label = (node) => `${choiceOf(node)} ${node.children.length ? `(${node.steps})` : MARKS[node.kind]}`;
  const box = boxFor(rows.flat(), label);
  const spots = rows.flatMap((row, level) => row.map((node, n) => ({ node, x: (n + 0.5) * (box + 4), level, label: label(node), mark: '' })));
  return { spots, box, width: Math.max(...rows.map((row) => row.length)) * (box + 4) };
}

export function drawTree({ kind, snapshot, node: here, choices }, go) {
  const path = pathTo(here);
  const lifted = kind === 'undo' && pathTo(snapshot).find((node) => node.choices.length === choices.length + 1);
  const { spots, box, width } = IS_TREE_WHOLE ? wholeTree() : pathTree(pathTo(here ?? snapshot));
  const xs = new Map(spots.map(({ node, x }) => [node, x]));
  const isOnPath = ({ node }) => Number(node === lifted) + 2 * path.includes(node);
  // SVG has no z-index, and branches share their upper stretch.
  const twigs = spots.sort((a, b) => isOnPath(a) - isOnPath(b)).map(({ node, x, level, label, mark }) => {
    const y = 10 + level * LEVEL;
    const states = [node.kind, node.index > snapshot.index && 'ahead', path.includes(node) && 'path', node === here && 'current', node === lifted && 'undone'];
    const twig = svg('g', { class: states.filter(Boolean).join(' '), 'data-step': node.index + 1 },
      xs.has(node.parent) ? svg('path', { d: `M${xs.get(node.parent)} ${y - LEVEL + 9}v6H${x}V${y - 9}` }) : '',
      svg('rect', { x: x - box / 2, y: y - 9, width: box, height: 18, rx: 4 }),
      svg('text', { x, y }, label),
      svg('text', { x, y: y + 18, class: 'mark' }, mark));
    twig.onclick = () => go(node.frame);
    return twig;
  });
  const height = 38 + LEVEL * Math.max(...spots.map(({ level }) => level));
  const tree = byId('tree');
  tree.className = IS_TREE_WHOLE ? 'whole' : '';
  tree.replaceChildren(svg('svg', { width, height, role: 'img', 'aria-label': 'Search tree' }, ...twigs));
  byId('tree-hint').hidden = IS_TREE_WHOLE;
  centreIfHidden(tree, 'Left', xs.get(lifted || here || snapshot), box);
}
