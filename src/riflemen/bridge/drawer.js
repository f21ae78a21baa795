// What CodinGame's player draws with. The toolkit's own Drawer loads the bot's avatar for each game,
// and then goes to the first frame, whatever was chosen meanwhile. This one waits for the avatar.
import { Drawer as ToolkitDrawer } from './core/Drawer.js';

export class Drawer extends ToolkitDrawer {
  initFrames(...game) {
    this.nextMoment = null;
    this.nextGame = this.loading ? game : null;
    if (!this.loading) super.initFrames(...game);
  }

  update(...moment) {
    this.nextMoment = this.loading ? moment : null;
    if (!this.loading) super.update(...moment);
  }

  /** The toolkit calls it once the avatar has loaded. */
  reinit(force) {
    super.reinit(force);
    const { nextGame, nextMoment } = this;
    if (nextGame) this.initFrames(...nextGame);
    if (nextMoment) this.update(...nextMoment);
  }
}
