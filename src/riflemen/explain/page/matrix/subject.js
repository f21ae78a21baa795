// The subject: any problem, known only by its matrix. Its board is the list of the chosen options.

import { listed, solutionName } from 'caption.js';
import { colourOf } from 'items.js';
import { standFor } from 'marking.js';
import { emptied, items, make, names } from 'model.js';

const entriesOf = ({ cells }) => cells.map((cell) => cell.item.name + colourOf(cell)).join(' ');

function optionRow(option) {
  const row = make('div', 'option starts-line', make('b', '', option.name), make('span', '', entriesOf(option)));
  row.dataset.option = option.name;
  return standFor(row, { option });
}

export const subject = {
  placed: 'Chose',
  placing: 'Choosing',
  solution: 'solution',
  rival: items.every(({ isOnce }) => isOnce) ? 'item' : 'exactly-once item',
  tieRule: 'the leftmost column',
  mostListed: 8,
  firstView: 'matrix',
  itemName: ({ name }) => `item ${name}`,
  optionName: (option) => (entriesOf(option).length <= 40 ? `${option.name} (${entriesOf(option)})` : option.name),
  summary: (choices) => (choices.length > 4 ? `… ${names(choices.slice(-3))}` : names(choices)),
  solved: (snapshot) => `Every item is covered as it must be. This is ${solutionName(snapshot)}${listed(snapshot.choices)}.`,
  groupOf: ({ primary }) => (primary ? 'Primary items' : 'Secondary items'),

  drawBoard({ frame, after, choices, branch, isUndo, upNext }) {
    const offered = branch ? after.list(branch).map(({ option }) => option) : [upNext].filter(Boolean);
    const group = (title, some) => (some.length ? [make('h3', '', title), ...some.map(optionRow)] : []);
    const board = emptied('board');
    board.append(
      ...(choices.size ? [...choices].map(optionRow) : [make('p', 'about', 'No option is chosen.')]),
      ...group('Taken back', isUndo ? frame.own : []),
      ...group(branch ? `To try for ${branch.name}, in turn` : 'To try next', offered),
    );
    board.scrollTop = (board.querySelector('h3') ?? board.lastChild).offsetTop - board.clientHeight / 2;
  },
};
