// The trace, as objects. Names may be anyone's text, so they only ever go into text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const words = (text) => text.split(' ').filter(Boolean);

/** A page that a browser saved comes back with all that was built in it. */
function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}

function make(tag, className = '', ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const items = data.items.map(([name, primary], id) => ({ name, id, primary, cells: [] }));
const itemNamed = new Map(items.map((item) => [item.name, item]));
const options = data.options.map(([name, square]) => ({ name, square, cells: [] }));
const optionNamed = new Map(options.map((option) => [option.name, option]));

// What links can point at: the items' heads, then the cells, numbered as in dance.py.
const linked = [...items];
options.forEach((option, n) => data.rows[n].forEach((item) => {
  const cell = { name: option.name, id: linked.length, option, item: items[item] };
  for (const list of [linked, option.cells, cell.item.cells]) list.push(cell);
}));

const snapshots = data.snapshots.map((raw, index) => ({
  ...raw,
  index,
  choices: words(raw.choices).map((name) => optionNamed.get(name)),
  item: itemNamed.get(raw.item),
  starved: raw.starved.map((name) => itemNamed.get(name)),
  kind: raw.total !== null ? 'formation' : raw.starved.length ? 'dead' : 'open',
  children: [],
}));
for (const snapshot of snapshots) {
  snapshot.parent = snapshots[snapshot.parent ?? -1];
  snapshot.parent?.children.push(snapshot);
}
const opening = snapshots[0].choices.slice(0, data.opening);
const formations = snapshots.filter((snapshot) => snapshot.kind === 'formation');
const best = formations.find(({ total }) => total === snapshots.at(-1).best);

const names = (things) => things.map((thing) => thing.name).join(' ');
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function pathTo(snapshot) {
  return snapshot ? [...pathTo(snapshot.parent), snapshot] : [];
}
