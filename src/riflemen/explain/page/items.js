// The two views of the items: each one's list, and the whole matrix.

const GROUPS = [
  [/^C[A-Z]$/, 'Files', 'exactly once'],
  [/^R\d+$/, 'Ranks', 'exactly once'],
  [/^A[A-Z]$/, 'Diagonals ╲', 'at most once'],
  [/^B[A-Z]$/, 'Diagonals ╱', 'at most once'],
  [/(?:)/, 'Other items', 'exactly once'],
];

// For each view, the element of everything that a link can point at.
const places = { compact: new Map(), matrix: new Map() };

function headIn(view, item) {
  const head = make('span', 'head starts-line', item.name);
  head.dataset.item = item.name;
  places[view].set(item, head);
  return standFor(head, { item });
}

function cellIn(view, cell) {
  const element = view === 'matrix' ? make('span', 'spot') : make('span', 'cell', cell.name);
  element.dataset.cell = `${cell.item.name} ${cell.name}`;
  places[view].set(cell, element);
  return standFor(element, { item: cell.item, option: cell.option, cell });
}

function buildCompact() {
  const groupOf = (item) => GROUPS.find(([pattern]) => pattern.test(item.name));
  const compact = emptied('compact');
  for (const group of GROUPS) {
    const rows = items.filter((item) => groupOf(item) === group).map((item) =>
      make('div', 'list', headIn('compact', item), make('div', '', ...item.cells.map((cell) => cellIn('compact', cell)))));
    const title = make('h3', '', `${group[1]} `, make('small', '', group[2]));
    if (rows.length) compact.append(make('div', '', title, ...rows));
  }
}

function buildMatrix() {
  const seam = (item) => (item.id && item.primary !== items[item.id - 1].primary ? 'seam' : '');
  const heads = items.map((item) => make('th', seam(item), headIn('matrix', item)));
  const rows = options.map((option) => {
    const cells = items.map((item) => make('td', seam(item)));
    for (const cell of option.cells) {
      const mark = cellIn('matrix', cell);
      mark.setAttribute('role', 'img');
      mark.setAttribute('aria-label', `${cell.name} in ${cell.item.name}`);
      cells[cell.item.id].append(mark);
    }
    const label = standFor(make('span', 'cell starts-line', option.name), { option });
    return make('tr', '', make('th', '', label), ...cells);
  });
  const columns = items.map((item) => {
    const column = make('col');
    shown.push({ element: column, base: '', item });
    return column;
  });
  emptied('matrix').append(
    make('colgroup', '', make('col'), ...columns),
    make('thead', '', make('tr', '', make('th'), ...heads)),
    make('tbody', '', ...rows),
  );
}

/** The names stick to the top of the matrix, which may itself have gone off the top of the window. */
function keepColumnNames() {
  const covered = Math.max(0, document.querySelector('nav').getBoundingClientRect().bottom);
  const lost = Math.max(0, covered - byId('scroller').getBoundingClientRect().top);
  byId('matrix').tHead.style.top = `${lost}px`;
}

function drawView(view) {
  byId('scroller').className = view;
  byId('compact').hidden = view !== 'compact';
  byId('matrix').hidden = view !== 'matrix';
  byId('view').textContent = view === 'compact' ? 'Show matrix' : 'Show lists';
  byId('items-title').textContent = view === 'compact'
    ? 'Each item’s list'
    : `The matrix: ${options.length} options × ${items.length} items`;
}
