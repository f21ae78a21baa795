// What a save of the bot changed in its answer.
import { counted, figure, html } from 'dom.js';
import { SHAPES } from 'pieces.js';
import { symbol } from 'shapes.js';

/** The pieces of one position that the other lacks. */
export const changes = (position, other) => position.pieces.filter((piece) => other.pieceAt(piece)?.kind !== piece.kind);

/** `show` puts the earlier answer on the second board; it is absent if that is there already. */
export function changesPanel(now, { picture: before, isLatest }, show) {
  const [added, gone] = [changes(now.position, before.position), changes(before.position, now.position)];
  const list = (pieces) => {
    const posts = pieces.filter(({ kind }) => kind === 'post').length;
    return `${counted(pieces.length - posts, 'rifleman', 'riflemen')} and ${counted(posts, 'post')}`;
  };
  const gain = now.score - before.score;
  const headline = gain ? `${counted(Math.abs(gain), 'point')} ${gain > 0 ? 'more' : 'less'}` : 'The same score';
  const scores = now.isLegal
    ? [html('b', {}, headline), gain ? `, from ${figure(before.score)}.` : '.']
    : [html('b', {}, 'This answer fails'), `. That one scored ${figure(before.score)}.`];
  const details = added.length || gone.length ? [
    html('p', {}, `New: ${list(added)}. Gone: ${list(gone)}.`),
    show
      ? html('button', { type: 'button', onclick: show }, 'Show what changed')
      : html('small', {}, symbol('changed', SHAPES.changed), 'new on the first board, gone on the second'),
  ] : [html('p', {}, 'No piece has moved.')];
  return html('section', { id: 'changes' },
    html('h2', {}, isLatest && now.isLegal ? 'Since the last save' : 'Since the last answer that worked'),
    html('p', {}, ...scores), ...details);
}
