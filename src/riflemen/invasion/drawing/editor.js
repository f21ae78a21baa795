// Editing an answer by hand. The browser keeps each game's edits.
import { counted, figure, html } from 'dom.js';
import { History } from 'history.js';
import { FIXED, SHAPES, named } from 'pieces.js';
import { symbol } from 'shapes.js';

const TOOLS = [['', 'Look'], ['R', 'Rifleman', 'placed'], ['P', 'Post', 'post']];
const MOST_QUOTED = 16;

const lineOf = (orders) => orders.map((order) => order.join(' ')).join(';');
const button = (id, text, onclick, more) => html('button', { type: 'button', id, onclick, ...more }, text);

export class Editor {
  /** The picture of the edited answer, or null while the bot's own is shown. */
  edited = null;
  #history; // its text is the orders as JSON, or empty for the bot's own
  #tool = '';

  constructor(toolbar, onChange) {
    this.onChange = onChange;
    const tools = TOOLS.map(([tool, text, kind]) => html('label', {},
      html('input', { type: 'radio', name: 'tool', value: tool, onchange: () => this.#take(tool) }),
      kind ? symbol(kind, SHAPES[kind]) : '', text));
    tools[0].control.checked = true;
    this.undo = button('undo', 'Undo', () => this.#edit('undo'), { title: 'Ctrl-Z' });
    this.redo = button('redo', 'Redo', () => this.#edit('redo'), { title: 'Ctrl-Shift-Z' });
    this.restore = button('restore', 'Start again', () => this.#edit('change', ''));
    this.line = html('input', { id: 'answer-line', readonly: '', 'aria-label': 'The answer line' });
    this.status = html('p', { id: 'edit-status', role: 'status' });
    this.more = html('div', { id: 'editor', hidden: '' }, this.undo, this.redo, this.restore,
      this.line, button('copy', 'Copy the line', () => this.#copy()), this.status);
    toolbar.append(html('div', { class: 'choice', role: 'radiogroup', 'aria-label': 'Edit by hand' },
      html('span', {}, 'Edit by hand'), ...tools), this.more);
    addEventListener('keydown', (event) => {
      const action = { z: event.shiftKey ? 'redo' : 'undo', y: 'redo' }[event.key.toLowerCase()];
      if (!action || !(event.ctrlKey || event.metaKey) || this.more.hidden) return;
      event.preventDefault();
      this.#edit(action);
    });
    addEventListener('storage', () => { // another tab may have edited this game
      if (!this.store) return;
      this.#history = new History(this.store.read('edits')?.history);
      this.#refresh();
    });
  }

  get isInUse() {
    return Boolean(this.#tool) || this.#history.undos.length + this.#history.redos.length > 0;
  }

  /** A changed bot's new answer is shown in place of the edits, and Undo leads back to them. */
  open(store, botVersion, played) {
    const origin = { botVersion, line: lineOf(played.position.orders) };
    const kept = store.read('edits');
    Object.assign(this, { store, origin, played });
    this.#history = new History(kept?.history);
    const isOutdated = this.#history.text && kept.botVersion !== botVersion && kept.line !== origin.line;
    if (isOutdated) this.#history.change('');
    if (kept) this.#keep();
    this.#update();
  }

  /** Removes a bad order on this square, or lifts the answer's piece there, or else places one. */
  click(square) {
    if (!this.#tool) return;
    const { position, setup } = this.edited ?? this.played;
    const piece = position.pieceAt(square);
    const refused = position.refused.filter(({ x, y }) => x === square.x && y === square.y);
    if (refused.length) {
      this.#remove(refused);
    } else if (piece?.kind in FIXED) {
      this.#say(true, `${named(square)} holds ${FIXED[piece.kind]}, which cannot be moved.`);
    } else if (piece) {
      this.#setOrders(position.orders.filter(([, x, y]) => x !== square.x || y !== square.y));
    } else if (this.#tool === 'P' && position.sparePosts <= 0) {
      this.#say(true, `No post is left: this field allows ${counted(setup.posts, 'post')}.`);
    } else {
      this.#setOrders([...position.orders, [this.#tool, square.x, square.y]]);
    }
  }

  #take(tool) {
    this.#tool = tool;
    this.#refresh();
  }

  #remove(refused) {
    const indices = new Set(refused.map(({ index }) => index));
    this.#setOrders((this.edited ?? this.played).position.orders.filter((_, index) => !indices.has(index)));
  }

  #setOrders(orders) {
    this.#edit('change', JSON.stringify(orders));
  }

  #edit(action, text) {
    this.#history[action](text);
    const isKept = this.#keep();
    this.#refresh();
    if (!isKept) this.status.append(' This browser will not keep your edits: copy the line.');
  }

  #keep() {
    return this.store.write('edits', { ...this.origin, history: this.#history });
  }

  #copy() {
    this.line.select();
    navigator.clipboard.writeText(this.line.value).then(
      () => this.#say(false, 'Copied.'),
      () => this.#say(true, 'The browser did not let the page copy. The line is selected: press Ctrl-C.'));
  }

  #refresh() {
    this.#update();
    this.onChange();
  }

  #update() {
    const { text, undos, redos } = this.#history;
    this.edited = text ? this.played.withOrders(JSON.parse(text)) : null;
    const { position, score } = this.edited ?? this.played;
    this.more.hidden = !this.isInUse && !position.refused.length;
    this.undo.disabled = !undos.length;
    this.redo.disabled = !redos.length;
    this.restore.disabled = !text;
    this.line.value = lineOf(position.orders);
    const [clash] = position.clashes;
    const gain = score - this.played.score;
    const standing = gain ? `${figure(Math.abs(gain))} ${gain < 0 ? 'less' : 'more'} than` : 'the same as';
    if (position.refused.length) this.#offerRemoval(position);
    else if (!text && undos.length) this.#say(false, 'This is the bot\'s latest answer. Undo leads back to your edits.');
    else if (!text) this.#say(false, 'Click a free square to place a piece, or a piece to lift it.');
    else if (clash) this.#say(true, `Score 0: ${clash.map(named).join(' and ')} are in each other's line of fire.`);
    else if (!this.played.isLegal) this.#say(false, `Score ${figure(score)}. The bot's own answer fails.`);
    else this.#say(false, `Score ${figure(score)}, which is ${standing} the bot's.`);
  }

  #offerRemoval({ orders, refused }) {
    const [first] = refused;
    const text = lineOf([orders[first.index]]);
    const quoted = text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
    const link = (id, words, some) => button(id, words, () => this.#remove(some), { class: 'link' });
    this.#say(true, `Order ${first.index + 1}, "${quoted}", ${first.reason}. `, link('remove', 'Remove it', [first]), ' ',
      refused.length > 1 ? link('remove-all', `Remove all ${figure(refused.length)} bad orders`, refused) : '');
  }

  #say(isFault, ...words) {
    this.status.replaceChildren(...words);
    this.status.className = isFault ? 'lost' : '';
  }
}
