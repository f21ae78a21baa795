// Elements that stand for an item, an option or a cell, and the class names that show its state.

/** Unless it is `passive`, it can be pointed at. */
export function standFor(element, target, { passive = false } = {}) {
  if (!passive) element.tabIndex = -1;
  element.dataset.base = element.className;
  element.target = target;
  return element;
}

const standIns = () => document.querySelectorAll('main [data-base]');

/** `lit` is what is pointed at, and `followed` the cell whose links are drawn. */
export function drawMarks(scene, lit, followed) {
  const litItems = new Set(lit?.option ? lit.option.cells.map(({ item }) => item) : [lit?.item]);
  const litOptions = new Set(lit?.option ? [lit.option] : lit?.item.cells.map(({ option }) => option));
  for (const element of standIns()) {
    const { item, option, cell } = element.target;
    const marks = scene.marks(element.target);
    // An item lights its own cells, and an option the heads of its lists.
    const isLit = item && !lit?.option ? item === lit?.item : option ? litOptions.has(option) : litItems.has(item);
    const isFollowed = followed && (item ? item === followed.item : option === followed.option);
    const pointing = [isLit && 'lit', isFollowed && 'followed', cell && cell === followed && 'pinned'];
    const className = [element.dataset.base, ...marks, ...pointing].filter(Boolean).join(' ');
    if (element.className !== className) {
      element.className = className;
      element.setAttribute('aria-description', marks[0]);
    }
  }
}

/** Numbers the options that move, in their order, which also times their animation. */
export function drawTurns({ others }) {
  const turns = new Map(others.map((option, n) => [option, n + 1]));
  for (const element of standIns()) {
    const turn = turns.get(element.target.option);
    if (turn) {
      element.dataset.turn = turn;
      element.style.setProperty('--turn', turn / others.length);
    } else if (element.dataset.turn) {
      delete element.dataset.turn;
      element.style.removeProperty('--turn');
    }
  }
}
