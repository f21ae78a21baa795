// What the games page adds to Invasion's boards: an editor, and panels that say how to score more.
import { changes, changesPanel } from 'changes.js';
import { html } from 'dom.js';
import { Editor } from 'editor.js';
import { leftLyingPanel } from 'left-lying.js';
import { SHAPES } from 'pieces.js';
import { Regions } from 'regions.js';
import { marks } from 'shapes.js';

export class Study {
  constructor(pair, toolbar, panels) {
    Object.assign(this, { pair, panels });
    this.editor = new Editor(toolbar, () => this.#refresh());
    this.regions = new Regions((area) => pair.showArea(area), () => this.#annotate());
    pair.onSquare = (square) => this.editor.click(square);
  }

  show(game) {
    if (game.id !== this.game?.id) this.regions.forget();
    this.game = game;
    this.editor.open(game.store, game.botVersion, game.own.picture);
    this.#refresh();
  }

  #refresh() {
    const { own: played, rival: chosen, previous, showPrevious } = this.game;
    const { edited } = this.editor;
    const own = edited ? { label: 'Edited by hand', picture: edited } : played;
    // The second board comes before the first edit, or it would push the first from under the pointer.
    const rival = chosen ?? (this.editor.isInUse ? played : null);
    this.pair.show(rival ? [own, rival] : [own]);
    // An edit often passes through a clash, and the map is still wanted then.
    const hasMap = (edited || own.picture.isLegal) && rival !== own && rival?.picture.isLegal;
    this.panels.replaceChildren(...[
      previous && changesPanel(played.picture, previous, rival !== previous && showPrevious),
      hasMap && this.regions.panel([own, rival]),
      own.picture.isLegal && leftLyingPanel(own.picture, (square) => this.pair.showSquare(square)),
      !chosen && html('small', {}, 'No other answer to this field is known or recorded, so there is none to compare with.'),
    ].filter(Boolean));
    const [now, before] = [own, previous].map((side) => side?.picture.position);
    this.changed = previous && rival === previous ? [changes(now, before), changes(before, now)] : [[], []];
    this.#annotate();
  }

  #annotate() {
    this.pair.boards.forEach((board, index) => board.annotate({
      changed: marks(SHAPES.changed, this.changed[index]),
      region: this.regions.outline,
    }));
  }
}
