// The board. `shown` lists every element that stands for an item, an option or a cell.

const shown = [];

function standFor(element, target) {
  element.tabIndex = -1;
  element.target = target;
  shown.push({ element, base: element.className, ...target });
  return element;
}

function buildBoard() {
  const board = emptied('board');
  const put = (element, file, rank) => {
    element.style.gridArea = `${data.size - rank} / ${file + 2}`;
    board.append(element);
  };
  document.body.style.setProperty('--size', data.size);
  document.body.classList.toggle('large', data.size > 9);
  for (const option of options.filter(({ square }) => square)) {
    const [file, rank] = option.square;
    const square = make('div', (file + rank) % 2 ? 'square' : 'square dark', make('span', '', option.name));
    square.dataset.square = option.name;
    square.classList.toggle('starts-line', rank === 0);
    put(standFor(square, { option }), file, rank);
  }
  for (let n = 0; n < data.size; n++) {
    put(make('div', 'edge', 'abcdefghijklm'[n]), n, -1);
    put(make('div', 'edge', n + 1), -1, n);
  }
  const ufo = document.querySelector('#goal .ufo').cloneNode(true);
  put(ufo, 0, 0);
}

/** Gives the board and both views their classes. `lit` is what is pointed at, and `followed` the
 * cell whose links are drawn. */
function drawMarks(scene, lit, followed) {
  const on = (option, item) => option.cells.some((cell) => cell.item === item);
  for (const thing of shown) {
    const { element, base, item, option, cell } = thing;
    const marks = scene.marks(thing);
    const isLit = lit?.option
      ? (option ? option === lit.option : on(lit.option, item))
      : lit?.item && (item ? item === lit.item : on(option, lit.item));
    const pointing = [isLit && 'lit', followed && item === followed.item && 'followed', cell && cell === followed && 'pinned'];
    const className = [base, ...marks, ...pointing].filter(Boolean).join(' ');
    if (element.className !== className) {
      element.className = className;
      element.setAttribute('aria-description', marks[0]);
    }
  }
}

/** Numbers the options that move, in their order, which also times their animation. */
function drawTurns({ others }) {
  const turns = new Map(others.map((option, n) => [option, n + 1]));
  for (const { element, option } of shown) {
    if (turns.has(option)) {
      element.dataset.turn = turns.get(option);
      element.style.setProperty('--turn', turns.get(option) / others.length);
    } else if (element.dataset.turn) {
      delete element.dataset.turn;
      element.style.removeProperty('--turn');
    }
  }
}
