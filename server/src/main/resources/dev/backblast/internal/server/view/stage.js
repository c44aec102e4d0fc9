// The one renderer of the live view, `replay` and `play`. It knows a game only by GameJson's description, and keeps no
// clock, so a page may pause or seek. Lengths are in metres, y grows upward, angles are radians anticlockwise from the x
// axis, and ages are seconds.
//
//   const stage = new Stage(canvas, game, { explorable, onPick });   The canvas is sized by CSS: see `.stage`.
//     explorable   The wheel and a pinch zoom, and dragging pans.
//     onPick       On an explorable stage, gets the id of a player who is clicked, or undefined for a click elsewhere.
//
//   stage.draw({ entities, outlines, flashes, marks, follow });      Call it on each animation frame. All are optional.
//     entities  [{ id, kind, x, y, z?, alive, angle?, health?, team?, vx?, vy?, name?, own?, faded? }]
//               GameJson.entity and `entityOf` give all but the last three. `kind` indexes game.kinds, `health` runs
//               from 0 to 1, and a velocity leaves a trail. `own` is ringed, and `faded` is drawn dim.
//     outlines  [{ kind?, x, y, z?, angle?, colour, label?, joinedTo? }]
//               Hollow figures, of a player by default. `joinedTo` is the id of an entity to draw a line to.
//     flashes   [{ x, y, angle?, age }]
//               A firing animation, from the shooter's centre. It lasts FLASH_SECONDS.
//     marks     [{ x, y, age, label?, colour?, radius? }]
//               An event, as a spreading ring. It lasts MARK_SECONDS.
//     follow    The id of an entity to keep in view. Where the whole map would make it tiny, the view closes in.
//
//   stage.toWorld(pointerEvent)   The { x, y } under anything with a clientX and a clientY, as last drawn.
//   stage.toClient({ x, y })      The reverse: { clientX, clientY }.
//   stage.close()                 Wipes the canvas and lets go of it, for another stage.

import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { PLAYER } from "./entities.js";
import { Figures } from "./figures.js";
import { listenForGestures, pixelOf } from "./gestures.js";
import { Labels } from "./labels.js";
import { Pen, ahead, disc } from "./pen.js";

export const FLASH_SECONDS = 0.18;
export const MARK_SECONDS = 1;

const MARK_COLOUR = "#fdba74";
const MARK_METRES = 2;
const MIN_MARK_PIXELS = 10;
const PICK_PIXELS = 24;

export class Stage {
  #canvas;
  #pen;
  #camera;
  #backdrop;
  #figures;
  #labels;
  #players = [];
  #closing = new AbortController();

  constructor(canvas, game, { explorable = false, onPick } = {}) {
    this.#canvas = canvas;
    this.#pen = new Pen(canvas);
    this.#camera = new Camera(game);
    this.#backdrop = new Backdrop(game);
    this.#figures = new Figures(game, this.#pen, this.#camera);
    this.#labels = new Labels(this.#pen.context);
    if (explorable) {
      listenForGestures(canvas, this.#camera, (event) => onPick?.(this.#playerAt(event)?.id), this.#closing.signal);
    }
  }

  draw({ entities = [], outlines = [], flashes = [], marks = [], follow } = {}) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const byId = new Map(entities.map((entity) => [entity.id, entity]));
    const followed = byId.get(follow);
    this.#players = entities.filter(({ kind, alive }) => kind === PLAYER && alive);
    this.#camera.frame(width, height, this.#players, followed);
    this.#pen.clear(width, height);
    this.#backdrop.draw(this.#pen, this.#camera);

    const markLabels = marks.filter(lasting(MARK_SECONDS)).map((mark) => this.#drawMark(mark));
    this.#figures.draw(entities, followed);
    const outlineLabels = outlines.map((outline) => this.#figures.drawOutline(outline, byId.get(outline.joinedTo)));
    flashes.filter(lasting(FLASH_SECONDS)).forEach((flash) => this.#drawFlash(flash));

    const leads = (player) => player.own || player === followed;
    const nameOf = (player) => ({ ...this.#figures.nameLabel(player), whole: player === followed && !player.own });
    const labels = [
      ...this.#players.filter(leads).map(nameOf),
      ...markLabels.reverse(), // Of two that read alike, the newer is shown.
      ...outlineLabels,
      ...this.#players.filter((player) => !leads(player)).map(nameOf),
    ];
    this.#labels.draw(labels.filter(({ text }) => text), width, height);
  }

  toWorld(event) {
    return this.#camera.toMetres(pixelOf(this.#canvas, event));
  }

  toClient(point) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const { x, y } = this.#camera.toPixels(point);
    return { clientX: left + x, clientY: top + y };
  }

  close() {
    this.#closing.abort();
    this.#pen.clear(this.#canvas.clientWidth, this.#canvas.clientHeight);
  }

  #playerAt(event) {
    const { x, y } = this.toWorld(event);
    const pixelsTo = (player) => Math.hypot(player.x - x, player.y - y) * this.#camera.scale;
    const reach = Math.max(PICK_PIXELS, this.#figures.playerRadiusPixels);
    return this.#players.filter((player) => pixelsTo(player) <= reach).sort((a, b) => pixelsTo(a) - pixelsTo(b))[0];
  }

  // Returns its label. The ring is over in half the time that the label takes to fade.
  #drawMark({ age, label, colour = MARK_COLOUR, radius = MARK_METRES, ...place }) {
    const centre = this.#camera.toPixels(place);
    const share = age / MARK_SECONDS;
    const spread = Math.min(1, 2 * share);
    const ring = disc(centre, Math.max(MIN_MARK_PIXELS, radius * this.#camera.scale) * Math.sqrt(0.05 + 0.95 * spread));
    this.#pen.fill(ring, colour, 0.55 * (1 - spread) ** 3);
    this.#pen.outline(ring, colour, 1.5, 1 - spread);
    const y = centre.y - this.#figures.playerRadiusPixels - 26 - 14 * share; // Clear of a player's name.
    return { text: label, x: centre.x, y, colour, opacity: 1 - share ** 3, whole: true, urgent: true };
  }

  #drawFlash({ angle, age, ...place }) {
    const centre = this.#camera.toPixels(place);
    const radius = this.#figures.playerRadiusPixels;
    const left = 1 - age / FLASH_SECONDS;
    if (angle === undefined) {
      this.#pen.outline(disc(centre, radius + 3 + 10 * (1 - left)), "#fef9c3", 2, left);
      return;
    }
    const muzzle = ahead(centre, angle, 1.4 * radius + 4);
    const size = Math.max(5, 0.6 * radius) * (0.4 + 0.6 * left);
    this.#pen.line(muzzle, ahead(muzzle, angle, 5 * radius + 20), "#fde047", 1.5, 0.6 * left);
    this.#pen.fill(disc(muzzle, size), "#fb923c", 0.7 * left);
    this.#pen.fill(disc(muzzle, size / 2), "#fffbeb", left);
  }
}

const lasting = (seconds) => ({ age }) => age >= 0 && age < seconds;
