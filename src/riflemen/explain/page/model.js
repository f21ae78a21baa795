// The trace, as objects. Names may be anyone's text, so they only ever go into text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const words = (text) => text.split(' ').filter(Boolean);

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

const items = words(data.items).map((name, id) => ({ name, id, primary: data.primary[id], cells: [] }));
const itemNamed = new Map(items.map((item) => [item.name, item]));
const options = words(data.options).map((name, n) => ({ name, square: data.squares[n], cells: [] }));
const optionNamed = new Map(options.map((option) => [option.name, option]));

// What links can point at: the items' heads, then the cells, numbered as in dance.py.
const linked = [...items];
options.forEach((option, n) => data.rows[n].forEach((name) => {
  const cell = { name: option.name, option, item: itemNamed.get(name) };
  for (const list of [linked, option.cells, cell.item.cells]) list.push(cell);
}));

const snapshots = data.snapshots.map((raw, index) => ({
  ...raw,
  index,
  choices: words(raw.choices).map((name) => optionNamed.get(name)),
  entries: new Map(Object.entries(raw.entries)),
  item: itemNamed.get(raw.item),
  starved: raw.starved.map((name) => itemNamed.get(name)),
  kind: raw.total !== null ? 'formation' : raw.starved.length ? 'dead' : 'open',
  children: [],
}));
for (const snapshot of snapshots) {
  snapshot.parent = snapshots[snapshot.parent ?? -1];
  snapshot.parent?.children.push(snapshot);
}
const opening = snapshots[0].choices;
const formations = snapshots.filter((snapshot) => snapshot.kind === 'formation');

const names = (things) => things.map((thing) => thing.name).join(' ');
const liveIn = (snapshot, item) => words(snapshot.entries.get(item.name) ?? '');
const liveOptions = (snapshot) => new Set([...snapshot.entries.values()].flatMap(words));

function pathTo(snapshot) {
  return snapshot ? [...pathTo(snapshot.parent), snapshot] : [];
}

/** Class names for the state of every item and option at a snapshot. */
function statesAt(snapshot) {
  const live = liveOptions(snapshot);
  const before = liveOptions(snapshots[snapshot.index - 1] ?? snapshot);
  const covered = new Set(snapshot.choices.flatMap((option) => option.cells.map((cell) => cell.item)));
  return {
    ofItem(item) {
      if (covered.has(item)) return 'covered';
      if (item === snapshot.item) return 'branch';
      if (snapshot.entries.has(item.name)) return '';
      return item.primary ? 'starved' : 'spent';
    },
    ofOption(option) {
      if (snapshot.choices.includes(option)) return opening.includes(option) ? 'placed early' : 'placed';
      if (live.has(option.name)) return before.has(option.name) ? 'live' : 'live back';
      return before.has(option.name) ? 'left' : 'gone';
    },
  };
}
