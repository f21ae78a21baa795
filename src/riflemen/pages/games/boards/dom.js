// Making elements. A text child is only ever text, so a bot's words cannot become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => (
  fill(document.createElement(tag), attributes, children));

export const svg = (tag, attributes = {}, ...children) => (
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children));

export const update = (element, attributes) => fill(element, attributes, []);

export const figures = (number) => number.toLocaleString('en');

export const counted = (number, one, many = `${one}s`) => `${figures(number)} ${number === 1 ? one : many}`;

/** One mark, as small as a letter. */
export function symbol(name, shape) {
  return svg('svg', { class: 'symbol', viewBox: '-.7 -.7 1.4 1.4', 'aria-hidden': true },
    svg('path', { class: name, d: `M0 0${shape}` }));
}
