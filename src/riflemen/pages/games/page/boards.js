// The game's boards: the bot's answer, and beside it the best one or the one before the last save.
//
// An edition's `Study` is made with (the <board-pair>, the toolbar, a place for panels). Its
// `show` gets { id, own, rival, previous, showPrevious }, where each side is { label, picture }.
import { html } from 'dom.js';
import 'pair.js';
import * as edition from 'picture.js';
import { $ } from 'report.js';

const pair = $('board-pair');
const study = edition.Study && new edition.Study(pair, $('#toolbar'), $('#study'));
let shownId;
let wanted = 'best';

/** The same id again keeps the zoom. */
export function showBoards(id, game) {
  const side = (given) => given && { label: given.label, picture: new edition.Picture(game.setup, given.answer) };
  const [own, best, previous] = [game.own, game.best, game.previous].map(side);
  const rivals = Object.entries({ best, previous }).filter(([, rival]) => rival);
  const radios = Object.fromEntries(rivals.map(
    ([name]) => [name, html('input', { type: 'radio', name: 'rival', onchange: () => choose(name) })]));

  function choose(name) {
    wanted = name;
    const [found, rival] = rivals.find(([other]) => other === name) ?? rivals[0] ?? [];
    if (found) radios[found].checked = true;
    if (id !== shownId) Object.assign(pair.view, { zoom: 1, pointed: null });
    pair.show(rival ? [own, rival] : [own]);
    shownId = id;
    study?.show({ id, own, rival, previous, showPrevious: () => choose('previous') });
  }

  $('#stage').hidden = false;
  $('#rivals').hidden = rivals.length < 2;
  $('#rivals').replaceChildren(html('span', {}, 'Compare with'),
    ...rivals.map(([name, { label }]) => html('label', {}, radios[name], label)));
  choose(wanted);
}
