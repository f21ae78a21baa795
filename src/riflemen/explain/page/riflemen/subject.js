// The subject: riflemen on a board. A subject gives the page its words, its board and its lists.

import { standFor } from 'marking.js';
import { bestOf, data, emptied, items, make, names, options, solutions, withVariables } from 'model.js';

const GROUPS = { C: 'Files', R: 'Ranks', A: 'Diagonals ╲', B: 'Diagonals ╱' };
const FILES = 'abcdefghijklm';

export const subject = {
  placed: 'Placed',
  placing: 'Placing',
  solution: 'formation',
  rival: 'file or rank',
  tieRule: items[0].name === 'CA' ? 'the first in the lists, files before ranks' : 'the first in the matrix',
  mostListed: 13,
  firstView: 'lists',
  optionName: ({ name }) => name,
  summary: names,

  itemName({ name }) {
    if (name[0] === 'C') return `${name} (file ${name[1].toLowerCase()})`;
    return name[0] === 'R' ? `${name} (rank ${name.slice(1)})` : name;
  },

  solved(snapshot) {
    const total = `a total distance from the UFO of ${snapshot.total.toFixed(6)}`;
    if (solutions.length === 1) return `Every file and rank is covered: a formation, with ${total}.`;
    const number = solutions.indexOf(snapshot);
    const earlier = bestOf(solutions.slice(0, number))?.total ?? -1;
    const verdict = snapshot.total > earlier ? 'the best so far'
      : snapshot.total === earlier ? 'level with the best' : `short of ${earlier.toFixed(6)}`;
    return `Formation ${number + 1} has ${total}, ${verdict}.`;
  },

  groupOf: ({ name }) => GROUPS[name[0]],

  buildBoard() {
    const board = emptied('board');
    const put = (element, file, rank) => {
      element.style.gridArea = `${data.size - rank} / ${file + 2}`;
      board.append(element);
    };
    withVariables(document.body, { size: data.size }).classList.toggle('large', data.size > 9);
    for (const option of options) {
      const [file, rank] = [FILES.indexOf(option.name[0]), option.name.slice(1) - 1];
      const square = make('div', (file + rank) % 2 ? 'square' : 'square dark', make('span', '', option.name));
      square.dataset.square = option.name;
      square.classList.toggle('starts-line', rank === 0);
      put(standFor(square, { option }), file, rank);
    }
    for (let n = 0; n < data.size; n++) {
      put(make('div', 'edge', FILES[n]), n, -1);
      put(make('div', 'edge', n + 1), -1, n);
    }
    put(document.querySelector('#goal .ufo').cloneNode(true), 0, 0);
  },
};
