// Finds the text that a reader cannot read. `names` are those that the page must not shorten.
async (names) => {
  const faults = new Set();
  const report = (fault, { element, words }) => faults.add(`${fault}: "${words.trim().slice(0, 60)}" in ${where(element)}`);
  const where = (element) => `#${element.closest('[id]')?.id ?? ''} ${[element.localName, ...element.classList].join('.')}`;
  const cached = (compute, known = new Map()) => (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
  const styleOf = cached(getComputedStyle.bind(window));
  const boxOf = cached((element) => element.getBoundingClientRect());
  const lineage = cached((element) => (element ? [element, ...lineage(element.parentElement)] : []));
  const opacityOf = cached((element) => (element ? styleOf(element).opacity * opacityOf(element.parentElement) : 1));

  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const rgba = cached((colour) => {
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = 'transparent'; // which stays for "none" and for a pattern
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  });
  function over(ground, colour, opacity) {
    const share = opacity * rgba(colour)[3] / 255;
    return ground.map((part, n) => part + share * (rgba(colour)[n] - part));
  }
  const luminance = (colour) => colour.map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
  const backgroundOf = cached((element) => (element
    ? over(backgroundOf(element.parentElement), styleOf(element).backgroundColor, opacityOf(element)) : [255, 255, 255]));
  const shapesIn = cached((svg) => [...svg.querySelectorAll('path, rect, circle, ellipse, polygon')].filter((shape) => !shape.closest('defs')));

  /** In a picture, it is every shape that was painted under the middle of the text. */
  function groundOf({ element, lines: [line] }) {
    if (!element.ownerSVGElement) return backgroundOf(element);
    const point = new DOMPoint((line.left + line.right) / 2, (line.top + line.bottom) / 2);
    const isUnder = (shape) => overlap(boxOf(shape), line) > 0
      && shape.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING
      && shape.isPointInFill(point.matrixTransform(shape.getScreenCTM().inverse()));
    return shapesIn(element.ownerSVGElement).filter(isUnder)
      .reduce((ground, shape) => over(ground, styleOf(shape).fill, opacityOf(shape) * styleOf(shape).fillOpacity), backgroundOf(element));
  }

  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const thickness = ({ left, right, top, bottom }) => Math.min(right - left, bottom - top);
  const overlap = (a, b) => thickness(common(a, b));
  const inkOf = ({ element, style }) => (element.ownerSVGElement ? style.fill : style.color);

  function rectsOf(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((rect) => thickness(rect) > 0.5);
  }

  /** A line's box has room above and below its letters, and a space may hang past its end. */
  function linesOf(node, style) {
    const words = style.whiteSpace === 'pre-wrap' ? [...node.data.matchAll(/\S+/g)] : [];
    const rects = words.length ? words.flatMap((word) => rectsOf(node, word.index, word.index + word[0].length)) : rectsOf(node);
    return rects.map(({ left, right, top, bottom, width, height }) => {
      const [x, y] = style.writingMode.startsWith('vertical') ? [width / 5, 0] : [0, height / 5];
      return { left: left + x, right: right - x, top: top + y, bottom: bottom - y };
    });
  }

  function* texts() {
    for (const element of document.body.querySelectorAll(':not(script, style, title, defs *, option, textarea)')) {
      if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true, contentVisibilityAuto: true })) continue;
      const style = styleOf(element);
      for (const node of element.childNodes) {
        if (node.nodeType === Node.TEXT_NODE && node.data.trim()) yield { element, style, node, words: node.data, lines: linesOf(node, style) };
      }
      for (const added of ['::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo))) {
        if (/^".*\S.*"/.test(added.content) && added.display !== 'none') yield { element, style: added, words: added.content, lines: [] };
      }
    }
  }

  function checkSizeAndContrast(text) {
    const { element, style, node } = text;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(style.fontSize) * Math.hypot(a, b);
    if (size < 11.95) report(`${size.toFixed(1)} px`, text);
    if (element.closest(':disabled, [aria-disabled="true"]')) return;
    const ground = node ? groundOf(text) : over(backgroundOf(element), style.backgroundColor, opacityOf(element));
    const ratio = luminance(over(ground, inkOf(text), opacityOf(element))) / luminance(ground);
    const contrast = Math.max(ratio, 1 / ratio);
    const isLarge = size >= (style.fontWeight >= 700 ? 18.66 : 24);
    if (contrast < (isLarge ? 3 : 4.5)) report(`faint, ${contrast.toFixed(1)}:1`, text);
  }

  /** What a scroller hides can be reached, so it is not cut. Gives what is in sight of the line. */
  function checkCut(text, line) {
    const canScroll = { X: false, Y: false };
    for (const element of lineage(text.element).slice(0, -2)) {
      for (const [axis, from, to] of [['X', 'left', 'right'], ['Y', 'top', 'bottom']]) {
        const overflow = styleOf(element)[`overflow${axis}`];
        if (overflow === 'visible' || element.ownerSVGElement) continue;
        const box = boxOf(element);
        canScroll[axis] ||= overflow === 'auto' || overflow === 'scroll';
        if (!canScroll[axis] && (line[from] < box[from] - 1 || line[to] > box[to] + 1)) report('cut', text);
        line = { ...line, [from]: Math.max(line[from], box[from]), [to]: Math.min(line[to], box[to]) };
      }
    }
    if (thickness(line) > 0 && (line.left + scrollX < -1 || line.right + scrollX > document.documentElement.clientWidth + 1)) report('off the page', text);
    return line;
  }

  function checkWhole(text) {
    for (const [word] of text.element.textContent.matchAll(/\w+[_#-][\w#/-]{4,}/g)) {
      if (!names.includes(word) && names.some((name) => name.startsWith(word))) report('shortened', { ...text, words: word });
    }
    if (text.element.closest('.name')) return;
    for (const number of text.words.matchAll(/(?<![\w#.,])[-−+]?\d[\d,.]{0,18}[\d%](?!\w)/g)) {
      const [first, ...rest] = rectsOf(text.node, number.index, number.index + number[0].length);
      if (rest.some(({ top }) => top > first.top + 2)) report('split number', { ...text, words: number[0] });
    }
  }

  /** A heading that sticks is meant to cover what scrolls under it. */
  const layerOf = cached((element) => lineage(element).find((one) => /sticky|fixed/.test(styleOf(one).position) && rgba(styleOf(one).backgroundColor)[3]));

  function checkOverprints(lines) {
    lines.sort((a, b) => a.top - b.top).forEach((line, at) => {
      for (let n = at + 1; lines[n]?.top < line.bottom; n++) {
        const [one, other] = [line.text, lines[n].text];
        if (one !== other && overlap(line, lines[n]) > 1 && layerOf(one.element) === layerOf(other.element)) {
          report(`overprinted by "${other.words.trim().slice(0, 30)}"`, one);
        }
      }
    });
  }

  function checkChoice(select) {
    const words = select.selectedOptions[0]?.text ?? '';
    const { font, paddingLeft, paddingRight } = styleOf(select);
    canvas.font = font;
    const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - 16;
    if (select.checkVisibility({ opacityProperty: true }) && canvas.measureText(words).width > room) report('cut', { element: select, words });
  }

  // Folded text counts too. So does what a <use> draws, which a script can measure only as a copy.
  const folds = [...document.querySelectorAll('details:not([open])')];
  for (const fold of folds) fold.open = true;
  const copies = [...document.querySelectorAll('use')].map((use) => {
    const copy = document.querySelector(use.getAttribute('href')).cloneNode(true);
    use.replaceWith(copy);
    return [copy, use];
  });
  for (const _ of 'ab') await new Promise(requestAnimationFrame);

  const inSight = [];
  for (const text of texts()) {
    if (!rgba(inkOf(text))[3] || (text.node && !text.lines.length)) continue;
    checkSizeAndContrast(text);
    if (text.node) checkWhole(text);
    inSight.push(...text.lines.map((line) => ({ ...checkCut(text, line), text })).filter((line) => thickness(line) > 0));
  }
  checkOverprints(inSight);
  document.querySelectorAll('select').forEach(checkChoice);
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add('the page scrolls sideways');

  for (const [copy, use] of copies) copy.replaceWith(use);
  for (const fold of folds) fold.open = false;
  return [...faults];
}
