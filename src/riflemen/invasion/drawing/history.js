// A text with undo and redo. A step holds only what it changes, so thousands fit in a browser's store.

/** What makes `to` of `from`: the lengths of their common start and end, and what goes between. */
function difference(from, to) {
  const most = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < most && from[start] === to[start]) start++;
  while (start + end < most && from.at(-1 - end) === to.at(-1 - end)) end++;
  return [start, end, to.slice(start, to.length - end)];
}

/** It can be made again from its own JSON. */
export class History {
  constructor({ text = '', undos = [], redos = [] } = {}) {
    Object.assign(this, { text, undos, redos });
  }

  change(text) {
    this.redos = [];
    this.#move([difference(this.text, text)], this.undos);
  }

  undo() {
    this.#move(this.undos, this.redos);
  }

  redo() {
    this.#move(this.redos, this.undos);
  }

  #move(steps, waysBack) {
    if (!steps.length) return;
    const [start, end, middle] = steps.pop();
    const before = this.text;
    this.text = before.slice(0, start) + middle + before.slice(before.length - end);
    waysBack.push(difference(this.text, before));
  }
}
