// Presses Next to the end, and notes what the page shows at each frame. It points at one cell in
// `every`, another set each time, for its links.
({ itemByItem, every }) => {
  const one = (selector) => document.querySelector(selector);
  const text = (selector) => one(selector).textContent;
  const marks = (selector, name) => Object.fromEntries([...document.querySelectorAll(`${selector} [data-${name}]`)]
    .map((element) => [element.dataset[name], element.className]));
  const point = (element, event) => element.dispatchEvent(new PointerEvent(event, { bubbles: true, pointerType: 'mouse' }));
  const cells = [...document.querySelectorAll('#compact [data-cell]')];
  one('main').style.display = 'none'; // laying it out would take most of the time

  const seen = [];
  for (let address; address !== one('#position').hash; one('#next').click()) {
    if (itemByItem && one('#open').ariaPressed === 'false') one('#open').click();
    address = one('#position').hash;
    const links = {};
    for (const cell of cells.filter((_, n) => (n + 7 * seen.length) % every === 0)) {
      point(cell, 'pointerover');
      links[cell.dataset.cell] = [...document.querySelectorAll('#links :is(li, p)')].map((line) => line.textContent);
    }
    point(one('#compact'), 'pointerleave');
    const turns = [...document.querySelectorAll('#board [data-turn]')].sort((a, b) => a.dataset.turn - b.dataset.turn);
    seen.push({
      address,
      links,
      mood: one('#caption').className,
      arrival: text('#arrival'),
      outlook: text('#outlook'),
      parts: [...one('#parts').children].map((button) => button.textContent),
      turns: turns.map((square) => square.dataset.square),
      squares: marks('#board', 'square'),
      lists: { ...marks('#compact', 'cell'), ...marks('#compact', 'item') },
      matrix: { ...marks('#matrix', 'cell'), ...marks('#matrix', 'item') },
    });
  }
  return JSON.stringify(seen);
}
