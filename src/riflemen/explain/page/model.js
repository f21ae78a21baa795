// The trace, as objects. Names may be anyone's text, so they only ever go into text nodes.

import { byId, html } from 'dom.js';

export const data = JSON.parse(byId('data').textContent);

/** A page that a browser saved comes back with all that was built in it. */
export function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}

export const make = (tag, className = '', ...children) => html(tag, { class: className }, ...children);

export function withVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
  return element;
}

export const items = data.items.map(([name, count], id) => {
  const [fewest, most] = count ?? [0, 1];
  return { name, id, fewest, most, primary: Boolean(count), isOnce: fewest === 1 && most === 1, cells: [] };
});

// What links can point at: the items' heads, then the cells.
export const linked = [...items];
export const options = data.options.map(([name, row], id) => {
  const option = { name, id, cells: [] };
  for (const [item, colour] of row) {
    const cell = { name, id: linked.length, option, item: items[item], colour };
    for (const list of [linked, option.cells, cell.item.cells]) list.push(cell);
  }
  return option;
});

// A snapshot is a step. It keeps some of the choices of the step before, and adds others.
export const snapshots = [];
for (const [kept, added, parent, item, starved, total] of data.steps) {
  const before = snapshots.at(-1);
  const snapshot = {
    index: snapshots.length,
    kept,
    choices: [...(before?.choices.slice(0, kept) ?? []), ...added.map((option) => options[option])],
    parent: snapshots[parent ?? -1],
    children: [],
    item: items[item ?? -1],
    starved: starved.map((number) => items[number]),
    kind: starved.length ? 'dead' : item === null ? 'solved' : 'open',
    total,
  };
  snapshot.parent?.children.push(snapshot);
  snapshots.push(snapshot);
}
export const opening = snapshots[0].choices.slice(0, data.opening);
export const solutions = snapshots.filter(({ kind }) => kind === 'solved');

/** The first with the greatest total. Where solutions have no totals, it is the first. */
export const bestOf = (some) => some.reduce((best, other) => (other.total > best.total ? other : best), some[0]);
export const solutionsUpTo = ({ index }) => solutions.filter((solution) => solution.index <= index);

export const names = (things) => things.map(nameOf).join(' ');
/** In letters of a font of one width, where 中 takes two. */
export const widthOf = (text) => text.replace(/[\u2e80-\uffff]/g, '..').length;
export const longest = (texts) => texts.reduce((most, text) => Math.max(most, widthOf(text)), 1);
export const nameOf = ({ name }) => name;
export const inWords = (phrases) => new Intl.ListFormat('en-GB').format(phrases);

/** How often an item must be covered. */
export const rangeOf = ({ fewest, most }) => (fewest === most ? `exactly ${most}` : fewest ? `${fewest} to ${most}` : `at most ${most}`);
export const countOf = (item) => (item.most === 1 ? `${item.fewest ? 'exactly' : 'at most'} once` : `${rangeOf(item)} times`);

export function pathTo(snapshot) {
  const path = [];
  for (let node = snapshot; node; node = node.parent) path.push(node);
  return path.reverse();
}
