// A map of where one answer earns less than another.
import { counted, figure, html } from 'dom.js';
import { worth } from 'position.js';
import { isRifleman } from 'tracing.js';

const MOST_ACROSS = 4;
const LEAST_SIDE = 3; // squares

/** Equal stretches of a side, as [start, length]. */
function stretches(length, longest) {
  const side = Math.max(LEAST_SIDE, longest / MOST_ACROSS);
  const count = Math.max(1, Math.round(length / side));
  const start = (index) => Math.round(index * length / count);
  return Array.from({ length: count }, (_, index) => [start(index), start(index + 1) - start(index)]);
}

/** The field's regions by rows, each with the pieces of both positions and the first one's lead. */
function divide(positions) {
  const [{ width: across, height: down }] = positions;
  const longest = Math.max(across, down);
  return stretches(down, longest).map(([y, height]) => stretches(across, longest).map(([x, width]) => {
    const isInside = (piece) => piece.x >= x && piece.x < x + width && piece.y >= y && piece.y < y + height;
    const pieces = positions.map((position) => position.pieces.filter(isInside));
    const name = `x ${x} to ${x + width - 1}, y ${y} to ${y + height - 1}`;
    return { x, y, width, height, name, pieces, lead: worth(pieces[0]) - worth(pieces[1]) };
  }));
}

const signed = (number) => ['−', '', '+'][Math.sign(number) + 1] + figure(Math.abs(number));

export class Regions {
  #chosen = null;

  constructor(goTo, onChoice) {
    Object.assign(this, { goTo, onChoice });
  }

  forget() {
    this.#chosen = null;
  }

  /** Of the chosen region, as a path. */
  get outline() {
    const { x, y, width, height } = this.#chosen ?? {};
    return this.#chosen ? `M${x - 0.5} ${y - 0.5}h${width}v${height}h${-width}z` : '';
  }

  panel(sides) {
    const rows = divide(sides.map(({ picture }) => picture.position));
    const regions = rows.flat();
    const worst = regions.reduce((a, b) => (b.lead < a.lead ? b : a));
    const widest = Math.max(1, ...regions.map(({ lead }) => Math.abs(lead)));
    const table = html('table');
    const buttons = regions.map((region) => html('button', {
      type: 'button',
      title: region.name,
      class: region.lead < 0 ? 'behind' : 'ahead',
      style: `--depth: ${Math.abs(region.lead) / widest}`,
      onclick: () => choose(region),
    }, signed(region.lead)));
    const tell = () => {
      const region = regions.find(({ name }) => name === this.#chosen?.name);
      buttons.forEach((button, index) => { button.ariaPressed = regions[index] === region; });
      table.replaceChildren(...comparison(sides, region ?? worst, region && region !== worst ? '' : 'The worst: '));
    };
    const choose = (region) => {
      this.#chosen = region;
      tell();
      this.onChoice();
      this.goTo(region);
    };
    tell();
    const lead = regions.reduce((sum, region) => sum + region.lead, 0);
    const standing = lead ? `${counted(Math.abs(lead), 'point')} ${lead < 0 ? 'behind' : 'ahead'}` : 'Level';
    return html('section', { id: 'regions' },
      html('h2', {}, 'Where the points are lost'),
      html('p', {}, html('b', {}, standing), '. By region:'),
      html('div', { class: 'map', style: `--across: ${rows[0].length}` }, ...buttons),
      table,
      worst.lead < 0 ? html('button', { type: 'button', id: 'worst', onclick: () => choose(worst) }, 'Go to the worst region') : '');
  }
}

function comparison(sides, region, prefix) {
  const row = (name, count) => html('tr', {}, html('th', {}, name),
    ...region.pieces.map((pieces) => html('td', {}, figure(count(pieces)))));
  return [
    html('caption', {}, prefix + region.name),
    html('tr', {}, html('td'), ...sides.map(({ label }) => html('th', {}, label))),
    row('Points', worth),
    row('Riflemen', (pieces) => pieces.filter(isRifleman).length),
    row('Posts', (pieces) => pieces.filter(({ kind }) => kind === 'post').length),
  ];
}
