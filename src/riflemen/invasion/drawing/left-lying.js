// Points that an answer could have at no cost. left_lying.py counts the same for the terminal.
import { figure, html } from 'dom.js';
import { SHAPES, named } from 'pieces.js';
import { symbol } from 'shapes.js';

const UNCROSSED = 'in no line of fire';

export function leftLyingPanel({ open, idle, position }, goTo) {
  const link = (square) => html('button', { type: 'button', class: 'link', onclick: () => goTo(square) }, named(square));

  /** `none`, `one` and `many` are the words for that count. */
  function row(kind, count, [none, one, many], ...more) {
    const words = count ? [html('b', {}, figure(count)), ` ${count === 1 ? one : many}`, ...more] : [none];
    return html('li', { class: count ? '' : 'none' }, symbol(kind, SHAPES[kind]), html('span', {}, ...words, '.'));
  }

  const best = open.length ? [`. The best is worth ${figure(open[0].value)}, at `, link(open[0])] : [];
  const first = idle.length ? [link(idle[0])] : [];
  return html('section', { id: 'left-lying' }, html('h2', {}, 'Points left lying'), html('ul', {},
    row('open', open.length, ['No room for one more rifleman', `free square is ${UNCROSSED}`, `free squares are ${UNCROSSED}`], ...best),
    row('spare', position.sparePosts, ['No post is left over', 'post is not used', 'posts are not used']),
    row('idle', idle.length, ['No post stands idle', 'post shields nobody, at ', 'posts shield nobody, the first at '], ...first)));
}
