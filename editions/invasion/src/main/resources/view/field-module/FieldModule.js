import { getRenderer } from '../core/rendering.js';
import { Board } from './Board.js';
import { Camera } from './Camera.js';
import { Game, phase } from './Game.js';
import { Labels } from './Labels.js';
import { Marks } from './Marks.js';
import { Panel } from './Panel.js';
import { follow } from './pointer.js';

/**
 * The replay. Referee.java sends a Setup, then one Ruling, whose frame tells the whole game.
 * What is drawn depends only on the time in that frame, the camera and the pointer.
 */
export class FieldModule {
  static get moduleName() {
    return 'field';
  }

  handleGlobalData(players, setup) {
    this.setup = setup;
  }

  handleFrameData(frameInfo, ruling) {
    if (ruling) {
      this.game = new Game(this.setup, ruling);
      this.camera = new Camera(this.game);
    }
    return { begun: Boolean(ruling) };
  }

  reinitScene(stage) {
    const { game, camera } = this;
    stage.addChild(PIXI.Sprite.from('background.jpg'));
    this.parts = [Board, Marks, Labels, Panel].map((Part) => new Part(stage, game, camera));
    this.time = 0;
    follow(getRenderer().view, camera, () => { this.stale = true; });
  }

  updateScene(previous, frame, progress) {
    this.time = frame.begun ? progress : 0;
    this.draw();
  }

  animateScene() {
    if (this.stale) this.draw();
  }

  draw() {
    this.stale = false;
    this.camera.approach(this.game.cause, phase('ending', this.time));
    const pointed = this.camera.pointed();
    for (const part of this.parts) part.draw(this.time, pointed);
  }
}
