// Draws a room on the canvas, knowing the game only by its schema. Positions are in metres, and y grows upward.

import { PLAYER } from "./playback.js";
import { colourOf } from "./scoreboard.js";

const SCENERY_COLOURS = ["#2c3954", "#2dd4bf", "#a78bfa", "#64748b", "#f472b6"];
const KIND_COLOURS = ["#fdba74", "#fde047", "#7dd3fc", "#f0abfc"];
const MARGIN_PIXELS = 20;
const GRID_METRES = 4;
const TRAIL_SECONDS = 0.1;
const RIPPLE_SECONDS = 0.45;
const RIPPLE_SHARE_OF_VIEW = 0.04;
const MIN_VIEW_METRES = 10;

export class Stage {
  #pen;
  #game;
  #bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  #scale = 1;
  #origin = { x: 0, y: 0 };
  #drawn = new Map();
  #ripples = [];

  constructor(canvas, game) {
    this.#pen = canvas.getContext("2d");
    this.#game = game;
    game.scenery.forEach((piece) => this.#include(piece, piece.shape));
  }

  // `names` maps the id of a player's entity to its name.
  draw(playback, names, now) {
    const living = playback.entitiesAt(now).filter((entity) => entity.alive);
    const earlier = new Map(playback.entitiesAt(now - TRAIL_SECONDS).map((entity) => [entity.id, entity]));
    living.filter(({ kind }) => kind === PLAYER).forEach((player) => this.#include(player, this.#shapeOf(player)));
    this.#frame();
    this.#drawScenery();
    this.#drawRipples(living, now);
    for (const entity of living) {
      if (entity.kind === PLAYER) this.#drawPlayer(entity, names.get(entity.id) ?? "");
      else this.#drawObject(entity, earlier.get(entity.id) ?? entity);
    }
  }

  // The view holds the scenery, and grows to hold wherever a player has been.
  #include({ x, y }, { width, height }) {
    const { left, right, bottom, top } = this.#bounds;
    this.#bounds = {
      left: Math.min(left, x - width / 2),
      right: Math.max(right, x + width / 2),
      bottom: Math.min(bottom, y - height / 2),
      top: Math.max(top, y + height / 2),
    };
  }

  #frame() {
    const canvas = this.#pen.canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    const { left, right, bottom, top } = this.#bounds;
    const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#pen.clearRect(0, 0, width, height);
    const fit = (room, metres) => Math.max(0, room - 2 * MARGIN_PIXELS) / Math.max(metres, MIN_VIEW_METRES);
    this.#scale = Math.min(fit(width, right - left), fit(height, top - bottom));
    this.#origin = {
      x: (width - (left + right) * this.#scale) / 2,
      y: (height + (bottom + top) * this.#scale) / 2,
    };
  }

  #drawScenery() {
    const { left, right, bottom, top } = this.#bounds;
    const middle = { x: (left + right) / 2, y: (bottom + top) / 2 };
    this.#fill(middle, { width: right - left, height: top - bottom }, "#101726");
    const step = GRID_METRES * Math.max(1, Math.ceil(24 / (GRID_METRES * this.#scale)));
    for (let x = Math.ceil(left / step) * step; x < right; x += step) {
      this.#line({ x, y: bottom }, { x, y: top }, 1, "#172034");
    }
    for (let y = Math.ceil(bottom / step) * step; y < top; y += step) {
      this.#line({ x: left, y }, { x: right, y }, 1, "#172034");
    }
    const styles = [...new Set(this.#game.scenery.map((piece) => piece.style))];
    for (const piece of this.#game.scenery) {
      this.#fill(piece, piece.shape, SCENERY_COLOURS[styles.indexOf(piece.style) % SCENERY_COLOURS.length]);
    }
  }

  // Whatever dies or disappears leaves a ripple, so that the eye catches it.
  #drawRipples(living, now) {
    const before = this.#drawn;
    this.#drawn = new Map(living.map((entity) => [entity.id, entity]));
    const gone = [...before.values()].filter(({ id }) => !this.#drawn.has(id));
    this.#ripples = [...this.#ripples, ...gone.map((entity) => ({ entity, since: now }))];
    this.#ripples = this.#ripples.filter(({ since }) => now - since < RIPPLE_SECONDS);
    for (const { entity, since } of this.#ripples) {
      const age = (now - since) / RIPPLE_SECONDS;
      const size = 2 * RIPPLE_SHARE_OF_VIEW * (this.#bounds.right - this.#bounds.left) * Math.sqrt(age);
      const colour = this.#colourOf(entity);
      this.#pen.globalAlpha = 0.6 * (1 - age) ** 3;
      this.#fill(entity, { round: true, width: size, height: size }, colour);
      Object.assign(this.#pen, { globalAlpha: 1 - age, lineWidth: 1.5, strokeStyle: colour });
      this.#pen.stroke();
    }
    this.#pen.globalAlpha = 1;
  }

  #drawPlayer(player, name) {
    const shape = this.#shapeOf(player);
    this.#fill(player, shape, this.#colourOf(player), 4);
    if (player.angle !== undefined) {
      const reach = 0.65 * Math.max(shape.width, shape.height);
      const tip = { x: player.x + reach * Math.cos(player.angle), y: player.y + reach * Math.sin(player.angle) };
      this.#line(player, tip, 3, "#f1f5f9");
    }
    const [x, y] = this.#toScreen({ x: player.x, y: player.y + shape.height / 2 });
    Object.assign(this.#pen, { font: "11px system-ui, sans-serif", textAlign: "center" });
    this.#pen.fillText(name, x, y - 7, 140);
  }

  #drawObject(entity, earlier) {
    const shape = this.#shapeOf(entity);
    const colour = this.#colourOf(entity);
    this.#pen.globalAlpha = 0.3;
    this.#line(earlier, entity, 0.6 * Math.min(shape.width, shape.height) * this.#scale, colour);
    this.#pen.globalAlpha = 1;
    this.#fill(entity, shape, colour);
  }

  #fill(centre, shape, colour, cornerPixels = 0) {
    const [x, y] = this.#toScreen(centre);
    const [width, height] = [shape.width * this.#scale, shape.height * this.#scale];
    this.#pen.beginPath();
    if (shape.round) this.#pen.ellipse(x, y, width / 2, height / 2, 0, 0, 2 * Math.PI);
    else this.#pen.roundRect(x - width / 2, y - height / 2, width, height, cornerPixels);
    this.#pen.fillStyle = colour;
    this.#pen.fill();
  }

  #line(from, to, lineWidth, strokeStyle) {
    Object.assign(this.#pen, { lineWidth, strokeStyle, lineCap: "round" });
    this.#pen.beginPath();
    this.#pen.moveTo(...this.#toScreen(from));
    this.#pen.lineTo(...this.#toScreen(to));
    this.#pen.stroke();
  }

  #toScreen({ x, y }) {
    return [this.#origin.x + x * this.#scale, this.#origin.y - y * this.#scale];
  }

  #shapeOf(entity) {
    return this.#game.kinds[entity.kind].shape;
  }

  #colourOf({ kind, id }) {
    return kind === PLAYER ? colourOf(id) : KIND_COLOURS[(kind - 1) % KIND_COLOURS.length];
  }
}
