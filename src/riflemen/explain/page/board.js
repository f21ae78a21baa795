// The board. `shown` lists every element that stands for an item, an option or a cell.

const shown = [];

function standFor(element, target) {
  element.tabIndex = -1;
  element.target = target;
  shown.push({ element, base: element.className, ...target });
  return element;
}

function buildBoard() {
  const board = byId('board');
  const put = (element, file, rank) => {
    element.style.gridArea = `${data.size - rank} / ${file + 2}`;
    board.append(element);
  };
  document.body.style.setProperty('--size', data.size);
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
}

/** Gives the board and both views their classes. `lit` is what is pointed at, and `followed` the
 * cell whose links are drawn. */
function drawStates(snapshot, lit, followed) {
  const states = statesAt(snapshot);
  const on = (option, item) => option.cells.some((cell) => cell.item === item);
  for (const { element, base, item, option } of shown) {
    const classes = [base, option ? states.ofOption(option) : states.ofItem(item)];
    if (option) {
      if (item ? item === snapshot.item : on(option, snapshot.item)) classes.push('offered');
      if (snapshot.starved.some((line) => (item ? item === line : on(option, line)))) classes.push('barren');
    }
    const isLit = lit?.option
      ? (option ? option === lit.option : on(lit.option, item))
      : lit?.item && (item ? item === lit.item : on(option, lit.item));
    if (isLit) classes.push('lit');
    if (followed && item === followed.item) classes.push('followed');
    const className = classes.join(' ');
    if (element.className !== className) {
      element.className = className;
      element.setAttribute('aria-description', classes[1] || 'open');
    }
  }
}
