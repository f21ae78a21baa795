// What CodinGame's player draws with. The player may say which frame of a game to draw before it has
// handed over that game. The toolkit's own Drawer then loads the bot's avatar, and goes to the first
// frame, whatever was chosen meanwhile. This one waits for the game and for the avatar.
import { Drawer as ToolkitDrawer } from './core/Drawer.js';

let isGameOnItsWay = false;
let nextGame = null;
let nextMoment = null;

export class Drawer extends ToolkitDrawer {
  /** The player calls it first, for each game. */
  static constructViews(views) {
    [isGameOnItsWay, nextMoment] = [true, null];
    return views;
  }

  initFrames(...game) {
    [isGameOnItsWay, nextGame] = [false, game];
    this.catchUp();
  }

  update(...moment) {
    nextMoment = moment;
    this.catchUp();
  }

  /** The toolkit calls it once the avatar has loaded. */
  reinit(force) {
    super.reinit(force);
    this.catchUp();
  }

  catchUp() {
    if (this.loading || isGameOnItsWay) return;
    const [game, moment] = [nextGame, nextMoment];
    nextGame = null;
    if (game) {
      super.initFrames(...game);
    } else if (moment) {
      nextMoment = null;
      super.update(...moment);
    }
  }
}
