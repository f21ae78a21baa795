// Editing an answer by hand. Each game keeps its own edits for as long as the page is open.
import { counted, figure, html } from 'dom.js';
import { SHAPES, named } from 'pieces.js';
import { symbol } from 'shapes.js';

const TOOLS = [['', 'Look'], ['R', 'Rifleman', 'placed'], ['P', 'Post', 'post']];
const FIXED = { rock: 'A rock', ufo: 'A UFO', early: 'An early rifleman' };

const lineOf = (orders) => orders.map((order) => order.join(' ')).join(';');

export class Editor {
  /** The picture of the edited answer, or null while the bot's own is shown. */
  edited = null;
  #games = new Map(); // by id: the bot's line, and the steps, each a list of orders or null for the bot's
  #tool = '';

  constructor(toolbar, onChange) {
    this.onChange = onChange;
    const button = (id, text, onclick) => html('button', { type: 'button', id, onclick }, text);
    const tools = TOOLS.map(([tool, text, kind]) => html('label', {},
      html('input', { type: 'radio', name: 'tool', value: tool, onchange: () => this.#take(tool) }),
      kind ? symbol(kind, SHAPES[kind]) : '', text));
    tools[0].control.checked = true;
    this.undo = button('undo', 'Undo', () => this.#undo());
    this.restore = button('restore', 'Start again', () => this.#step(null));
    this.line = html('input', { id: 'answer-line', readonly: '', 'aria-label': 'The answer line' });
    this.status = html('p', { id: 'edit-status', role: 'status' });
    this.more = html('div', { id: 'editor', hidden: '' },
      this.undo, this.restore, this.line, button('copy', 'Copy the line', () => this.#copy()), this.status);
    toolbar.append(html('div', { class: 'choice', role: 'radiogroup', 'aria-label': 'Edit by hand' },
      html('span', {}, 'Edit by hand'), ...tools), this.more);
    document.addEventListener('keydown', (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key === 'z') this.#undo();
    });
  }

  get isInUse() {
    return Boolean(this.#tool) || this.steps.length > 0;
  }

  /** After a save the bot's new answer is shown, and Undo leads back to the edits. */
  open(id, played) {
    const line = lineOf(played.position.orders);
    const { steps = [], line: before } = this.#games.get(id) ?? {};
    if (line !== before && steps.at(-1)) steps.push(null);
    this.#games.set(id, { line, steps });
    Object.assign(this, { played, steps });
    this.#update();
  }

  /** Lifts the piece of the answer that is there, or else places one. */
  click(square) {
    if (!this.#tool) return;
    const { position, setup } = this.edited ?? this.played;
    const piece = position.pieceAt(square);
    if (piece?.kind in FIXED) {
      this.#say(`${FIXED[piece.kind]} cannot be moved.`, true);
    } else if (piece) {
      this.#step(position.orders.filter(([, x, y]) => x !== square.x || y !== square.y));
    } else if (this.#tool === 'P' && position.sparePosts <= 0) {
      this.#say(`No post is left: this field allows ${counted(setup.posts, 'post')}.`, true);
    } else {
      this.#step([...position.orders, [this.#tool, square.x, square.y]]);
    }
  }

  #take(tool) {
    this.#tool = tool;
    this.#update();
    this.onChange();
  }

  #step(orders) {
    this.steps.push(orders);
    this.#update();
    this.onChange();
  }

  #undo() {
    this.steps.pop();
    this.#update();
    this.onChange();
  }

  async #copy() {
    this.line.select();
    await navigator.clipboard.writeText(this.line.value);
    this.#say('Copied.');
  }

  #update() {
    const orders = this.steps.at(-1);
    this.edited = orders ? this.played.withOrders(orders) : null;
    this.more.hidden = !this.isInUse;
    this.undo.disabled = !this.steps.length;
    this.restore.disabled = !orders;
    const { position, score } = this.edited ?? this.played;
    this.line.value = lineOf(position.orders);
    const [clash] = position.clashes;
    const gain = score - this.played.score;
    const standing = gain ? `${figure(Math.abs(gain))} ${gain < 0 ? 'less' : 'more'} than` : 'the same as';
    if (!orders) this.#say('Click a free square to place a piece, or a piece to lift it.');
    else if (clash) this.#say(`Score 0: ${clash.map(named).join(' and ')} are in each other's line of fire.`, true);
    else this.#say(`Score ${figure(score)}, which is ${standing} the bot's.`);
  }

  #say(words, isFault = false) {
    this.status.textContent = words;
    this.status.className = isFault ? 'lost' : '';
  }
}
