// The two views of the items: each one's list, and the whole matrix. Only the one in use is drawn.

import { byId, counted, figure, wrappable } from 'dom.js';
import { WAYS } from 'links.js';
import { standFor } from 'marking.js';
import { countOf, emptied, items, linked, longest, make, nameOf, options, widthOf, withVariables } from 'model.js';
import { subject } from 'subject.js';

// A view of a larger problem leaves out what is gone, so it shrinks as the search goes deeper.
const IS_LARGE = options.length > 200 || items.length > 100;
const HEAD_LETTERS = 26; // a longer name of a column takes more lines
// The element of everything that a link can point at.
export const places = new Map();

export function headOf(item) {
  const head = make('span', 'head starts-line', ...wrappable(item.name));
  head.dataset.item = item.name;
  head.title = `${item.name}: ${countOf(item)}`;
  places.set(item, head);
  return standFor(head, { item });
}

export function cellOf(cell, element) {
  element.dataset.cell = `${cell.item.name} ${cell.name}`;
  places.set(cell, element);
  return standFor(element, { item: cell.item, option: cell.option, cell });
}

export const colourOf = ({ colour }) => (colour ? `:${colour}` : '');

/** Tells whether a cell or an item is still in play, has only just left it, or is pinned. */
export function isRecent({ before, after, source }, pinned) {
  const near = pinned?.cell ? [pinned.cell, ...WAYS.map((way) => after.follow(pinned.cell, way))] : [];
  return (thing) => (thing.option
    ? before.isListed(thing) || after.isListed(thing) || near.includes(thing)
    : !(before.isCovered(thing) && after.isCovered(thing)) || thing === source || thing === pinned?.item);
}

function drawLists(hasRoom) {
  const { groupOf } = subject;
  const groups = new Map();
  for (const item of items.filter(hasRoom)) {
    const cells = item.cells.filter(hasRoom).map((cell) => cellOf(cell, make('span', 'cell', ...wrappable(cell.name + colourOf(cell)))));
    const title = `${groupOf(item)} ${countOf(item)}`;
    if (!groups.has(title)) groups.set(title, make('div', '', make('h3', '', `${groupOf(item)} `, make('small', '', countOf(item)))));
    groups.get(title).append(make('div', 'list', headOf(item), make('div', '', ...cells)));
  }
  byId('items-title').textContent = 'Each item’s list';
  byId('lists').append(...groups.values());
}

/** The letters by which a column is wider than the usual, to hold its colours and its name. */
const widening = ({ name, cells }) =>
  Math.max(longest(cells.map(({ colour }) => colour)) - 1, 3 * Math.floor(widthOf(name) / HEAD_LETTERS));

/** Only the 1s are elements, so a large matrix costs no more than its cells. */
function drawMatrix(hasRoom, links) {
  const shown = items.filter(hasRoom);
  const numbers = new Map();
  let shift = 0;
  for (const item of shown) {
    const wider = widening(item);
    numbers.set(item, { column: numbers.size, ...(shift && { shift }), ...(wider && { wider }) });
    shift += wider;
  }
  const at = (element, item) => withVariables(element, numbers.get(item));
  const columns = shown.map((item, n) => {
    const isSeam = n && item.primary !== shown[n - 1].primary;
    return standFor(at(make('div', isSeam ? 'column seam' : 'column'), item), { item }, { passive: true });
  });
  const rows = options.filter(({ cells }) => cells.some((cell) => numbers.has(cell.item) && hasRoom(cell))).map((option) => {
    const spots = option.cells.filter(({ item }) => numbers.has(item)).map((cell) => {
      const spot = make('span', 'spot', cell.colour);
      spot.setAttribute('role', 'img');
      spot.ariaLabel = `${cell.name} in ${cell.item.name}${colourOf(cell)}`;
      return cellOf(cell, at(spot, cell.item));
    });
    const label = standFor(make('span', 'cell starts-line', ...wrappable(option.name)), { option });
    return standFor(make('div', 'row', make('span', 'label', label), ...spots), { option }, { passive: true });
  });
  const heads = make('div', 'heads', make('span', 'label'), ...shown.map((item) => at(headOf(item), item)));
  withVariables(byId('matrix'), { columns: Math.max(1, shown.length), widened: shift }).append(...columns, heads, ...rows);
  const inPlay = [options.filter(links.isLive), items.filter((item) => !links.isCovered(item))];
  byId('items-title').textContent = `The matrix: ${counted(options.length, 'option')} × ${counted(items.length, 'item')}` +
    (IS_LARGE ? `, with ${inPlay.map(({ length }) => figure(length)).join(' × ')} still in play` : '');
}

export function drawItems(scene, view, pinned) {
  const drawOwn = view === 'lists' && subject.drawLists;
  const scroller = byId('scroller');
  if (scroller.view === view && !IS_LARGE && !drawOwn) return; // only its marks change
  const focused = scroller.contains(document.activeElement) && document.activeElement.target;
  places.clear();
  for (const id of ['lists', 'matrix']) emptied(id).hidden = id !== view;
  Object.assign(scroller, { view, className: IS_LARGE ? `${view} shrinking` : view });
  byId('view').textContent = view === 'lists' ? 'Show matrix' : 'Show lists';
  const hasRoom = IS_LARGE ? isRecent(scene, pinned) : () => true;
  if (drawOwn) drawOwn(scene, pinned);
  else if (view === 'lists') drawLists(hasRoom);
  else drawMatrix(hasRoom, scene.after);
  if (focused) places.get(focused.cell ?? focused.item ?? focused.option.cells[0])?.focus({ preventScroll: true });
}

export function setColumnWidths() {
  const itemName = longest(items.map(nameOf));
  byId('matrix').classList.toggle('roomy', !IS_LARGE && items.length <= 12 && itemName <= 3);
  const labels = linked.slice(items.length).map((cell) => cell.name + colourOf(cell));
  withVariables(byId('stage'), {
    'item-name': itemName,
    'head-name': Math.min(itemName, HEAD_LETTERS),
    'option-name': longest(options.map(nameOf)),
    'cell-name': longest(labels),
    'mean-list': labels.length / items.length,
  });
}

/** Scrolls a matrix that is larger than its panel to where the search is. */
export function followSearch({ frame, branch, starved, held }) {
  const matrix = byId('matrix');
  const head = places.get(branch ?? held ?? starved[0]);
  const row = matrix.querySelector('.row.offered') ?? matrix.querySelector('.row.stranded:not(.gone)') ??
    places.get(frame.own[0]?.cells[0])?.parentNode;
  if (head) centreIfHidden(byId('scroller'), 'Left', head.offsetLeft, 60);
  if (row) centreIfHidden(byId('scroller'), 'Top', row.offsetTop, 60);
  keepColumnNames();
}

/** Not scrollIntoView, which would move the whole page too. */
export function centreIfHidden(scroller, side, place, margin) {
  const length = side === 'Top' ? scroller.clientHeight : scroller.clientWidth;
  const offset = place - scroller[`scroll${side}`] - length / 2;
  if (Math.abs(offset) > length / 2 - margin) scroller[`scroll${side}`] += offset;
}

/** The names stick to the top of the matrix, which may itself have gone off the top of the window. */
export function keepColumnNames() {
  const covered = Math.max(0, document.querySelector('nav').getBoundingClientRect().bottom);
  const lost = Math.max(0, covered - byId('scroller').getBoundingClientRect().top);
  byId('matrix').querySelector('.heads')?.style.setProperty('top', `${lost}px`);
}
