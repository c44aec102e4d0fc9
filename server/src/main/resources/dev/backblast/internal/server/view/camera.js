// Chooses the part of the map that the canvas shows, and converts between metres and CSS pixels.

import { PLAYER } from "./entities.js";

const MARGIN_PIXELS = 20;
const MIN_MAP_METRES = 10;
const MAX_BARE_MAP_METRES = 100;
const GROWTH_METRES = 2;
const ROOM_AROUND_A_RING = 1.2; // Round scenery is mostly a floor that players can leave.
const TINY_PLAYER_PIXELS = 11;
const FOLLOWED_PLAYER_PIXELS = 16;
const MAX_PLAYER_PIXELS = 160;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

// The stretch of one axis that the map covers.
class Span {
  low = Infinity;
  high = -Infinity;

  get length() {
    return Math.max(0, this.high - this.low);
  }

  get middle() {
    return this.low <= this.high ? (this.low + this.high) / 2 : 0;
  }

  include(low, high) {
    this.low = Math.min(this.low, low);
    this.high = Math.max(this.high, high);
  }

  // Grows in steps, or a player who walked off the edge would keep the whole picture creeping.
  reach(position) {
    if (position < this.low || position > this.high) this.include(position - GROWTH_METRES, position + GROWTH_METRES);
  }

  // The nearest centre from which a view of that length wastes no room beyond the map.
  confine(centre, visible) {
    return visible >= this.length ? this.middle : clamp(centre, this.low + visible / 2, this.high - visible / 2);
  }
}

export class Camera {
  across = new Span();
  up = new Span();
  scale = 1; // Pixels in a metre.
  width = 0;
  height = 0;
  #centre = { x: 0, y: 0 };
  #zoom = 1;
  #playerMetres;

  constructor(game) {
    const { shape, fields } = game.kinds[PLAYER];
    this.#playerMetres = Math.max(shape.width, shape.height);
    for (const { x, y, shape } of game.scenery) {
      const half = (shape.round ? ROOM_AROUND_A_RING : 1) / 2;
      this.across.include(x - shape.width * half, x + shape.width * half);
      this.up.include(y - shape.height * half, y + shape.height * half);
    }
    const ranges = [this.across, this.up].map((span, axis) => {
      const [low, high] = [fields[axis].min, fields[axis].max].map((units) => units / game.units_per_metre);
      return { span, low, high };
    });
    if (ranges.every(isTheMap)) ranges.forEach(({ span, low, high }) => span.include(low, high));
  }

  // Sets the view for one frame: the whole map, or else near enough to `followed` for it to be seen well.
  frame(width, height, players, followed) {
    for (const { x, y } of players) {
      this.across.reach(x);
      this.up.reach(y);
    }
    const fit = (pixels, span) => Math.max(1, pixels - 2 * MARGIN_PIXELS) / Math.max(span.length, MIN_MAP_METRES);
    const whole = Math.min(fit(width, this.across), fit(height, this.up));
    const closingIn = followed && whole * this.#playerMetres < TINY_PLAYER_PIXELS;
    const usual = closingIn ? FOLLOWED_PLAYER_PIXELS / this.#playerMetres : whole;
    const scale = clamp(usual * this.#zoom, whole, Math.max(whole, MAX_PLAYER_PIXELS / this.#playerMetres));
    const { x, y } = followed ?? this.#centre;
    Object.assign(this, { width, height, scale });
    this.#zoom = scale / usual;
    this.#centre = {
      x: this.across.confine(x, (width - 2 * MARGIN_PIXELS) / scale),
      y: this.up.confine(y, (height - 2 * MARGIN_PIXELS) / scale),
    };
  }

  // Keeps what is under `pixel` in its place.
  zoomBy(factor, pixel) {
    const allowed = Math.min(factor, Math.max(1, MAX_PLAYER_PIXELS / this.#playerMetres / this.scale));
    const share = 1 - 1 / allowed;
    this.panBy((this.width / 2 - pixel.x) * share, (this.height / 2 - pixel.y) * share);
    this.#zoom *= allowed;
    this.scale *= allowed;
  }

  panBy(rightPixels, downPixels) {
    this.#centre = { x: this.#centre.x - rightPixels / this.scale, y: this.#centre.y + downPixels / this.scale };
  }

  toPixels({ x, y }) {
    return {
      x: this.width / 2 + (x - this.#centre.x) * this.scale,
      y: this.height / 2 - (y - this.#centre.y) * this.scale,
    };
  }

  toMetres({ x, y }) {
    return {
      x: this.#centre.x + (x - this.width / 2) / this.scale,
      y: this.#centre.y - (y - this.height / 2) / this.scale,
    };
  }
}

// The range of a position is either the map's edge or just a generous limit. It is taken for the edge when the scenery
// stands in its middle and spans a third of it, or when it is small and there is no scenery to go by.
function isTheMap({ span, low, high }) {
  if (span.length === 0) return high - low <= MAX_BARE_MAP_METRES;
  return span.length >= (high - low) / 3 && Math.abs(span.middle - (low + high) / 2) <= (high - low) / 10;
}
