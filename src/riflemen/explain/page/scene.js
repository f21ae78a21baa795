// A frame, read off the links before and after it. Every panel draws from this alone.

import { frames, linksAt, moves } from 'frames.js';
import { opening } from 'model.js';

export function sceneOf(frame) {
  const { kind, whole, own, snapshot } = frame;
  const [before, after] = [linksAt(frame.from), linksAt(frame.to)];
  const isUndo = kind === 'undo';
  const isDone = frame.to === whole.to;
  // Item by item, an opening's options arrive one after another.
  const choices = new Set(frame.choices.filter((option) => !after.isLive(option)));

  // A covered item's list is the record of what left: down it they go, and up it they return.
  const covering = linksAt(isUndo ? whole.from : whole.to);
  const parts = moves.slice(whole.from, whole.to).map(({ use }) => {
    const effect = covering.effect(use);
    const all = isUndo ? effect.all.toReversed() : effect.all;
    return { ...effect, all, others: all.filter((option) => !own.includes(option)) };
  });
  const shownParts = frame.part ? [parts[frame.part - 1]] : parts;
  const others = shownParts.flatMap((part) => part.others);
  // The item from whose list the search took the frame's option.
  const source = own.length === 1 && (isUndo || snapshot.parent) ? covering.holder(own[0]) : undefined;

  // Half-way through a frame the search chooses nothing, and an empty list means nothing.
  const { item: branch, starved = [] } = kind === 'arrival' && isDone ? snapshot : {};
  const held = isUndo && isDone ? after.holder(own[0]) : undefined;
  const upNext = held && frames[frame.index + 1]?.own[0];
  const isOffered = ({ option, item }) =>
    (item === branch && after.isLive(option)) || (item === held && option === upNext);
  const isStranded = ({ item }) => starved.includes(item);
  const change = (was, is) => (is ? (was ? 'live' : 'live back') : was ? 'left' : 'gone');
  const placed = (option) => (opening.includes(option) ? 'placed early' : 'placed');

  function ofItem(item) {
    if (after.isCovered(item)) return 'covered';
    if (after.colour(item)) return 'coloured';
    if (item === branch) return 'branch';
    if (starved.includes(item)) return 'starved';
    return after.covers(item) < item.fewest || after.follow(item, 'down') !== item ? 'open' : 'spent';
  }

  function ofOption(option) {
    if (choices.has(option)) return placed(option);
    if (isUndo && option === own[0]) return after.isLive(option) ? 'lifted live' : 'lifted';
    return change(before.isLive(option), after.isLive(option));
  }

  function ofCell(cell) {
    const isListed = after.isListed(cell);
    if (choices.has(cell.option)) return `${placed(cell.option)}${isListed ? '' : ' out'}`;
    return isListed && !after.isLive(cell.option) ? 'kept' : change(before.isListed(cell), isListed);
  }

  /** The class names of a cell, an option or an item. */
  function marks({ cell, option, item }) {
    if (!option) return [ofItem(item), frame.part && item === shownParts[0].item && 'turning'];
    const cells = cell ? [cell] : option.cells;
    return [cell ? ofCell(cell) : ofOption(option), cells.some(isOffered) && 'offered', cells.some(isStranded) && 'stranded'];
  }

  return { frame, before, after, isUndo, isDone, choices, parts, shownParts, others, source, branch, starved, held, upNext, marks };
}
