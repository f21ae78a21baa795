// The whole search at a glance: the list of frames, and the tree.

const MARKS = { open: '', dead: '✕', formation: '★' };
const LEVEL = 27;

function rowOf({ kind, snapshot, own }) {
  if (kind === 'undo') return make('button', 'undo', make('span', 'number', '↩'), make('span', '', `take back ${names(own)}`));
  if (kind === 'result') return make('button', 'result', make('span'), make('span', '', 'the result'));
  return make('button', snapshot.kind,
    make('span', 'number', snapshot.index + 1),
    make('span', 'choices', names(snapshot.choices) || 'empty board'),
    make('span', 'mark', MARKS[snapshot.kind]),
    formations.length > 1 && snapshot.kind === 'formation' ? make('span', 'total', snapshot.total.toFixed(6)) : '');
}

function buildList(go) {
  const list = emptied('snapshots');
  for (const frame of frames) {
    frame.button = rowOf(frame);
    frame.button.tabIndex = -1;
    frame.button.onclick = () => go(frame);
    list.append(frame.button);
  }
}

function buildTree(go) {
  const leaves = snapshots.filter(({ children }) => !children.length);
  const box = data.size > 9 ? 25 : 19;
  const gap = Math.max(box + 1.5, Math.min(60, (byId('tree').clientWidth - 2) / leaves.length));
  leaves.forEach((leaf, n) => { leaf.x = (n + 0.5) * gap; });
  for (const node of [...snapshots].reverse()) {
    node.x ??= (node.children[0].x + node.children.at(-1).x) / 2;
    node.y = 10 + (pathTo(node).length - 1) * LEVEL;
  }
  const height = Math.max(...leaves.map(({ y }) => y)) + 26;
  const tree = makeSvg('svg', { width: leaves.length * gap, height, role: 'img', 'aria-label': 'Search tree' });
  for (const node of snapshots) {
    const { x, y, parent } = node;
    node.twig = makeSvg('g', { class: node.kind, 'data-step': node.index + 1 },
      parent ? makeSvg('path', { d: `M${parent.x} ${parent.y + 8}v5H${x}V${y - 8}` }) : '',
      makeSvg('rect', { x: x - box / 2, y: y - 8, width: box, height: 16, rx: 4 }),
      makeSvg('text', { x, y }, parent ? node.choices.at(-1).name.slice(0, 3) : '•'),
      makeSvg('text', { x, y: y + 16, class: 'mark' }, node.children.length ? '' : MARKS[node.kind]));
    node.twig.onclick = () => go(node.frame);
    tree.append(node.twig);
  }
  emptied('tree').append(tree);
}

function drawHistory({ kind, snapshot, node: here, choices, button }) {
  const path = new Set(pathTo(here));
  const lifted = kind === 'undo' && pathTo(snapshot).find((node) => node.choices.length === choices.length + 1);
  for (const node of snapshots) {
    node.twig.classList.toggle('ahead', node.index > snapshot.index);
    node.twig.classList.toggle('path', path.has(node));
    node.twig.classList.toggle('current', node === here);
    node.twig.classList.toggle('undone', node === lifted);
  }
  // SVG has no z-index, and branches share their upper stretch.
  for (const node of [lifted, ...path].filter(Boolean)) node.twig.parentNode.append(node.twig);
  const [list, tree] = [byId('snapshots'), byId('tree')];
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  button.setAttribute('aria-current', 'step');
  makeTabStop(button);
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  // Not scrollIntoView, which would move the whole page too.
  const top = button.offsetTop - list.scrollTop;
  if (top < 0 || top + button.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
  const { x } = lifted || here || snapshot;
  if (Math.abs(x - tree.scrollLeft - tree.clientWidth / 2) > tree.clientWidth / 2 - 20) {
    tree.scrollLeft = x - tree.clientWidth / 2;
  }
}
