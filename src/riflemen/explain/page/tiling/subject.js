// The subject: a tiling. Its items are squares and pieces, and an option is a way to lay a piece.
// A shape is a list of [row, column, colour].

import { solutionName } from 'caption.js';
import { byId, counted, html, svg, update, wrappable } from 'dom.js';
import { cellOf, centreIfHidden, headOf, isRecent } from 'items.js';
import { standFor } from 'marking.js';
import { data, emptied, items, longest, make, nameOf, names, pathTo, rangeOf, withVariables } from 'model.js';

const { tiling } = data;
const squareNamed = new Map(tiling.squares.map(([name, [square]]) => [name, square]));
const [shortNames, shortLabels] = [data.shortNames, data.shortLabels].map((pairs) => new Map(pairs));
const shapeNamed = new Map(tiling.pieces);
const isPiece = ({ name }) => shapeNamed.has(name);
const pieceOf = ({ cells }) => cells.find(({ item }) => isPiece(item)).item;
const shapeOf = ({ cells }) => cells.filter(({ item }) => !isPiece(item)).map(({ item }) => squareNamed.get(item.name));
const extentOf = (shape) => [0, 1].map((axis) => 1 + Math.max(...shape.map((square) => square[axis])));
const boardShape = [...squareNamed.values()];
const [rowCount, columnCount] = extentOf(boardShape);

// Steps of the golden ratio keep any number of hues apart.
const pieceNames = new Set([...tiling.pieces, ...tiling.placed].map(([name]) => name));
const hues = new Map([...pieceNames].map((name, n) => [name, 25 + (n * 0.618 % 1) * 360]));

const areaOf = (shape) => shape.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join('');

/** For each square, the sides that it shares with no other, as paths. */
function sidesOf(shape) {
  const inside = new Set(shape.map(([row, column]) => `${row} ${column}`));
  return shape.map(([r, c]) => [[r - 1, c, `M${c} ${r}h1`], [r + 1, c, `M${c} ${r + 1}h1`], [r, c - 1, `M${c} ${r}v1`], [r, c + 1, `M${c + 1} ${r}v1`]]
    .filter(([row, column]) => !inside.has(`${row} ${column}`)).map(([, , side]) => side));
}

function drawn(shape, className) {
  const shaded = ([colour, shade]) => svg('path', { class: shade, d: areaOf(shape.filter((square) => square[2] === colour)) });
  return svg('g', { class: className },
    svg('path', { class: 'area plain', d: areaOf(shape) }),
    ...Object.entries({ b: 'black', w: 'white' }).map(shaded),
    svg('path', { class: 'outline', d: sidesOf(shape).flat().join('') }));
}

const tinted = (name, shape, className = '') => withVariables(drawn(shape, `piece ${className}`), { hue: hues.get(name) });
const laid = (option, className) => update(tinted(pieceOf(option).name, shapeOf(option), className), { 'data-option': option.name });
const at = (element, [row, column]) => withVariables(element, { row, column });

/** A piece's short name, on its most central square. */
function tag(name, shape) {
  const outer = sidesOf(shape).map((sides) => sides.length);
  const element = withVariables(make('div', 'tag', make('b', '', shortNames.get(name))), { hue: hues.get(name) });
  return shape.length ? at(element, shape[outer.indexOf(Math.min(...outer))]) : '';
}

function picture(shape, ...children) {
  const [rows, columns] = extentOf(shape);
  return withVariables(svg('svg', { viewBox: `0 0 ${columns} ${rows}`, 'aria-hidden': true }, ...children), { rows, columns });
}

/** An element for an item, with room for its number of live options. */
function counter(item, className, ...children) {
  const element = make('div', className, ...children, make('span', 'count'));
  element.dataset.item = item.name;
  element.ariaLabel = subject.itemName(item);
  return standFor(element, { item });
}

function buildSquares() {
  const itemNamed = new Map(items.map((item) => [item.name, item]));
  const labels = new Map(tiling.labels.map(([label, [[row, column]]]) => [`${row} ${column}`, shortLabels.get(label)]));
  const taken = new Set(tiling.placed.flatMap(([, shape]) => shape.map(([row, column]) => `${row} ${column}`)));
  const [rowEdges, columnEdges, squares, open] = [new Map(), new Map(), [], []];
  for (const [name, square] of squareNamed) {
    const [row, column] = square;
    const label = labels.get(`${row} ${column}`) ?? '';
    if (itemNamed.has(name)) {
      const className = rowEdges.has(row) ? 'space' : 'space starts-line';
      squares.push(at(counter(itemNamed.get(name), className, make('small', '', label)), square));
    } else if (!taken.has(`${row} ${column}`)) {
      open.push(drawn([square], 'uncovered'));
      squares.push(at(make('div', 'tag', label), square));
    }
    rowEdges.set(row, at(make('div', 'edge of-row', name.replace(/\D/g, '')), [row, 0]));
    columnEdges.set(column, at(make('div', 'edge of-column', name.replace(/\d/g, '')), [0, column]));
  }
  const ground = svg('g', { id: 'ground' }, drawn(boardShape, 'ground'), ...open, ...tiling.placed.map(([name, shape]) => tinted(name, shape, 'before')));
  const layers = picture(boardShape, ground, svg('g', { id: 'laid' }), svg('g', { id: 'ghost' }));
  const table = make('div', 'table', layers, html('span', { id: 'tags' }), ...rowEdges.values(), ...columnEdges.values(), ...squares);
  // A large board has no room for numbers. Any other text sets how small a square may be.
  const isCrowded = Math.max(rowCount, columnCount) > 20;
  const counts = isCrowded ? [] : items.filter((item) => !isPiece(item)).map(({ cells }) => `${cells.length}`);
  const letters = Math.max(labels.size ? 3.4 : 1, longest([...counts, ...shortNames.values()]));
  table.classList.toggle('crowded', isCrowded);
  return make('div', 'scroller', withVariables(table, { rows: rowCount, columns: columnCount, letters }));
}

function buildTray() {
  const pieces = items.filter(isPiece);
  const tray = make('div', 'tray', ...pieces.map((item) => {
    const shape = shapeNamed.get(item.name);
    return counter(item, 'in-tray', picture(shape, tinted(item.name, shape)), make('b', '', ...wrappable(item.name)), make('small', 'used'));
  }));
  return withVariables(tray, { letters: longest(pieces.map(nameOf)) });
}

function drawBoard({ frame, after, choices, isUndo, isDone, held, branch, starved }) {
  const stateOf = (option) => (frame.own.includes(option) ? (isDone ? 'down new' : 'down moving') : 'down');
  const lifted = isUndo ? [laid(frame.own[0], 'lifted')] : [];
  byId('laid').replaceChildren(...[...choices].map((option) => laid(option, stateOf(option))), ...lifted);
  const down = [...choices].filter((option) => isDone || !frame.own.includes(option)).map((option) => [pieceOf(option).name, shapeOf(option)]);
  byId('tags').replaceChildren(...[...tiling.placed, ...down].map((piece) => tag(...piece)));
  for (const element of byId('board').querySelectorAll('[data-item]')) {
    const { item } = element.target;
    if (item === (branch ?? held ?? starved[0]) && !isPiece(item)) centreIfHidden(element.closest('.scroller'), 'Left', element.offsetLeft, 40);
    element.toggleAttribute('data-held', item === held);
    element.querySelector('.count').textContent = after.isCovered(item) ? '' : after.list(item).length;
    element.querySelector('.used')?.replaceChildren(item.isOnce ? '' : `${after.covers(item)} down, of ${rangeOf(item)}`);
  }
}

function pictureList(item, role, { after, choices, frame }, hasRoom) {
  const tried = new Set(pathTo(frame.snapshot).flatMap(({ children }) => children)
    .filter(({ parent, index }) => parent.item === item && index <= frame.snapshot.index).map((node) => node.choices.at(-1)));
  const others = [...choices].filter((option) => !option.cells.some((cell) => cell.item === item) || !item.isOnce);
  const taken = areaOf(others.flatMap(shapeOf));
  const pictures = item.cells.filter(hasRoom).map((cell) => {
    const { option } = cell;
    const board = picture(boardShape, svg('use', { href: '#ground' }), svg('path', { class: 'taken', d: taken }), tinted(pieceOf(option).name, shapeOf(option)));
    const isTried = after.isCovered(item) && tried.has(option) && !choices.has(option);
    return cellOf(cell, make('span', 'cell picture', board, ...wrappable(isTried ? `${cell.name} tried` : cell.name)));
  });
  const size = after.list(item).length;
  const title = make('h3', '', `${role} ${subject.itemName(item)} `, make('small', '', size ? `· ${counted(size, 'option')} in its list` : '· its list is empty'));
  return make('div', '', title, make('div', 'pictures', headOf(item), ...pictures));
}

/** The list that the search took this piece from, and the one that it turns to or that is pinned. */
function drawPictureLists(scene, pinned) {
  const { source, branch, starved } = scene;
  const roles = new Map(source ? [[source, 'Trying the options of']] : []);
  const [item, role] = pinned ? [pinned.item, 'The list of'] : branch ? [branch, 'Next:'] : [starved[0], 'Dead end:'];
  if (item && item !== source) roles.set(item, role);
  byId('items-title').textContent = 'Options';
  byId('lists').append(
    ...[...roles].map((entry) => pictureList(...entry, scene, isRecent(scene, pinned))),
    make('p', 'about', 'Click or tap a square or a piece to see its list, and a picture to see its links.'));
}

export const subject = {
  placed: 'Laid',
  placing: 'Laying',
  solution: 'tiling',
  ...(tiling.placed.length && { given: ' that keeps the placed pieces', advice: 'Ask “riflemen tile --hint” whether taking some back would help.' }),
  rival: items.every(({ isOnce }) => isOnce) ? 'square or piece' : 'square or single piece',
  tieRule: 'the first in reading order, squares before pieces',
  mostListed: 4,
  firstView: 'lists',
  itemName: (item) => `${isPiece(item) ? 'piece' : 'square'} ${item.name}`,
  optionName: (option) => `piece ${pieceOf(option).name} as ${option.name}`,
  summary: (choices) => (choices.length > 16 ? `${choices.length} pieces` : names(choices.map(pieceOf))),
  solved: (snapshot) => `The board is full: ${solutionName(snapshot)}, with ${counted(snapshot.choices.length + tiling.placed.length, 'piece')}.`,
  buildBoard: () => emptied('board').append(buildSquares(), buildTray()),
  drawBoard,
  drawLists: drawPictureLists,
  drawPointed: (option) => byId('ghost').replaceChildren(option ? laid(option, 'ghost') : ''),
};
