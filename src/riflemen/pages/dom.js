// What every page's script shares. A text child is only ever text, so a bot's words cannot become markup.

/** A function is a handler, as in { onclick }. An attribute that is null or undefined is removed. */
export function update(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element[name] = value;
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => (
  update(document.createElement(tag), attributes, ...children));

export const svg = (tag, attributes = {}, ...children) => (
  update(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, ...children));

export const byId = (id) => document.getElementById(id);

/** Six digits, or two places if that is more, as the templates' filter of this name. */
export const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 6, maximumFractionDigits: 2, roundingPriority: 'morePrecision' }).format;

export const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;

/** A user's name for something, in pieces for an element to hold. It wraps after _ or / if it can. */
export const wrappable = (name) => name.split(/(?<=[_/])/).flatMap((part, n) => (n ? [html('wbr'), part] : [part]));

const ARROWS = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Home', 'End', 'PageUp', 'PageDown'];

/** Whether the control that has the focus uses this key itself. */
function isTaken({ target, key }) {
  if (target.matches('button, summary, [type=checkbox]')) return key === ' ' || key === 'Enter';
  if (target.matches('a[href]')) return key === 'Enter';
  if (target.matches('[type=range]')) return ARROWS.includes(key);
  if (target.matches('[type=radio]')) return key === ' ' || ARROWS.includes(key);
  return target.matches('select, input, textarea') && key !== 'Escape';
}

/**
 * The page's shortcuts, by each key's name in lower case. They leave a focused control its own keys.
 * An action that gives false leaves the key to the browser.
 */
export function onKeys(actions) {
  addEventListener('keydown', (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.altKey || event.metaKey || event.defaultPrevented || isTaken(event)) return;
    if (action(event) !== false) event.preventDefault();
  });
}
