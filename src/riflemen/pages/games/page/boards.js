// The game's boards: the bot's answer, and beside it the best one or the one before the last save.
//
// An edition's `Study` is made with (the <board-pair>, the toolbar, a place for panels). Its `show`
// gets { id, store, botVersion, own, rival, previous, showPrevious }, where each side is
// { label, picture }, and `previous` says whether it `isLatest`.
import { byId, html } from 'dom.js';
import 'pair.js';
import * as edition from 'picture.js';
import { storeOf } from 'store.js';

const pair = document.querySelector('board-pair');
const study = edition.Study && new edition.Study(pair, byId('toolbar'), byId('study'));
let wanted = 'best';

export const showSquare = (square) => pair.showSquare(square);

export function showBoards({ id, bot_version: botVersion, boards }) {
  const side = (given) => given && {
    label: given.label, isLatest: given.is_latest, picture: new edition.Picture(boards.setup, given.answer),
  };
  const [own, best, previous] = [boards.own, boards.best, boards.previous].map(side);
  const rivals = Object.entries({ best, previous }).filter(([, rival]) => rival);
  const radios = Object.fromEntries(rivals.map(
    ([name]) => [name, html('input', { type: 'radio', name: 'rival', onchange: () => choose(name) })]));
  const store = storeOf(id);

  function choose(name) {
    wanted = name;
    const [found, rival] = rivals.find(([other]) => other === name) ?? rivals[0] ?? [];
    if (found) radios[found].checked = true;
    pair.show(rival ? [own, rival] : [own]);
    study?.show({ id, store, botVersion, own, rival, previous, showPrevious: () => choose('previous') });
  }

  byId('stage').hidden = false;
  byId('rivals').hidden = rivals.length < 2;
  byId('rivals').replaceChildren(html('span', {}, 'Compare with'),
    ...rivals.map(([name, { label }]) => html('label', {}, radios[name], label)));

  const { view } = pair;
  const kept = store.read('view');
  pair.onView = () => {};
  view.pointed = null;
  choose(wanted);
  view.look(kept?.centre ?? view.centre, kept?.zoom ?? 1);
  pair.onView = () => store.write('view', view.zoom > 1 ? { centre: view.centre, zoom: view.zoom } : null);
}
