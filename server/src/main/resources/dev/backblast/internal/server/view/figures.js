// Draws entities. One with a height is seen from above: it stays over its place, grows as it rises, and leaves its
// shadow further behind.

import { PLAYER, colourOf } from "./entities.js";
import { ahead } from "./pen.js";

const LIGHT = "#f1f5f9";
const MIN_PLAYER_PIXELS = 6;
const MIN_OBJECT_PIXELS = 4;
const GROWTH_PER_METRE = 0.25;
const MAX_GROWTH = 1;
const SHADOW_SLANT = 0.3;
const FADE_METRES = 3;
const TRAIL_SECONDS = 0.08;
const FADED_OPACITY = 0.35;
const OFF_SCREEN_PIXELS = 60;

export class Figures {
  #kinds;
  #pen;
  #camera;

  constructor(game, pen, camera) {
    this.#kinds = game.kinds;
    this.#pen = pen;
    this.#camera = camera;
  }

  get playerRadiusPixels() {
    return radiusOf(this.#boxOf({ x: 0, y: 0 }));
  }

  draw(entities, followed) {
    const figures = entities
      .map((entity) => ({ entity, box: this.#boxOf(entity) }))
      .filter(({ box }) => this.#isInView(box))
      .sort((a, b) => (a.entity.z ?? 0) - (b.entity.z ?? 0));
    for (const { entity, box } of figures) {
      if (entity.alive && entity.z !== undefined) this.#drawShadow(entity, opacityOf(entity, box));
      else if (!entity.alive && entity.kind === PLAYER) this.#drawCross(box, colourOf(entity));
    }
    for (const { entity, box } of figures.filter(({ entity }) => entity.alive)) {
      if (entity.kind === PLAYER) this.#drawPlayer(entity, box, entity.own || entity === followed);
      else this.#drawObject(entity, box);
      if (entity.health !== undefined) this.#drawHealth(entity, box);
    }
  }

  // Returns its label.
  drawOutline(outline, joined) {
    const { colour, angle, label } = outline;
    const box = this.#boxOf(outline);
    if (joined) this.#pen.line(box, this.#camera.toPixels(joined), colour, 1, 0.7);
    this.#pen.fill(box, colour, 0.12);
    this.#pen.outline(box, colour, 1.5);
    if (angle !== undefined) this.#pen.line(box, ahead(box, angle, 1.3 * radiusOf(box)), colour, 1, 0.8);
    return { text: label, x: box.x, y: box.y + box.height / 2 + 14, colour, whole: true };
  }

  nameLabel(player) {
    const box = this.#boxOf(player);
    const y = box.y - box.height / 2 - (player.health === undefined ? 7 : 12);
    return { text: player.name, x: box.x, y, colour: colourOf(player), opacity: player.faded ? 0.6 : 1 };
  }

  #drawPlayer(player, box, ringed) {
    const opacity = opacityOf(player, box);
    if (ringed) {
      const ring = { ...box, width: box.width + 6, height: box.height + 6, corner: box.corner + 3 };
      this.#pen.outline(ring, LIGHT, 1.5, 0.9);
    }
    this.#pen.fill(box, colourOf(player), opacity);
    this.#drawAim(player, box, opacity);
  }

  #drawObject(entity, box) {
    const { x, y, vx = 0, vy = 0 } = entity;
    const colour = colourOf(entity);
    const opacity = opacityOf(entity, box);
    if (vx || vy) {
      const tail = this.#camera.toPixels({ x: x - vx * TRAIL_SECONDS, y: y - vy * TRAIL_SECONDS });
      this.#pen.line(tail, box, colour, 0.6 * Math.min(box.width, box.height), 0.3 * opacity);
    }
    this.#pen.fill(box, colour, opacity);
    if (opacity < 1) this.#pen.outline(box, colour, 1, 0.5);
    this.#drawAim(entity, box, opacity);
  }

  #drawAim({ angle }, box, opacity) {
    if (angle === undefined) return;
    const radius = radiusOf(box);
    this.#pen.line(box, ahead(box, angle, 1.2 * radius + 2), LIGHT, Math.min(3, Math.max(1.5, radius / 4)), opacity);
  }

  #drawHealth({ health, faded }, box) {
    const width = Math.max(10, box.width);
    const bar = { x: box.x, y: box.y - box.height / 2 - 7, width, height: radiusOf(box) < 5 ? 2 : 3 };
    const colour = health > 0.5 ? "#4ade80" : health > 0.25 ? "#fbbf24" : "#f87171";
    const opacity = faded ? FADED_OPACITY : 1;
    this.#pen.fill(bar, "#334155", opacity);
    this.#pen.fill({ ...bar, x: bar.x - (width * (1 - health)) / 2, width: width * health }, colour, opacity);
  }

  #drawShadow({ kind, x, y, z }, opacity) {
    const slant = SHADOW_SLANT * (0.2 + Math.max(0, z));
    const shadow = this.#boxOf({ kind, x: x + slant, y: y - slant });
    this.#pen.fill(shadow, "#000000", 0.7 * opacity);
    if (z > 0) this.#pen.outline(shadow, LIGHT, 1, 0.14 * opacity); // Black alone is lost on a dark floor.
  }

  #drawCross(box, colour) {
    const reach = Math.min(7, radiusOf(box));
    for (const angle of [Math.PI / 4, -Math.PI / 4]) {
      this.#pen.line(ahead(box, angle, -reach), ahead(box, angle, reach), colour, 2, 0.45);
    }
  }

  #boxOf({ kind = PLAYER, x, y, z = 0 }) {
    const { shape } = this.#kinds[kind];
    const least = kind === PLAYER ? MIN_PLAYER_PIXELS : MIN_OBJECT_PIXELS;
    const scale = Math.max(this.#camera.scale, least / Math.max(shape.width, shape.height));
    // By its narrow side, so that a long door does not swell over the walls beside it.
    const narrow = Math.min(shape.width, shape.height) * scale;
    const swell = narrow * Math.min(MAX_GROWTH, Math.max(-0.5, GROWTH_PER_METRE * z));
    const size = { width: shape.width * scale + swell, height: shape.height * scale + swell };
    return { ...this.#camera.toPixels({ x, y }), ...size, round: shape.round, corner: Math.min(4, narrow / 4) };
  }

  #isInView({ x, y, width, height }) {
    const camera = this.#camera;
    return (
      Math.abs(x - camera.width / 2) < (camera.width + width) / 2 + OFF_SCREEN_PIXELS &&
      Math.abs(y - camera.height / 2) < (camera.height + height) / 2 + OFF_SCREEN_PIXELS
    );
  }
}

// A box that has risen, such as a door, must not look as if it still barred the way.
function opacityOf({ kind, z = 0, faded }, { round }) {
  const risen = kind === PLAYER || round ? 0 : Math.max(0, z) / FADE_METRES;
  return (faded ? FADED_OPACITY : 1) * Math.max(0.15, 1 - risen);
}

const radiusOf = ({ width, height }) => Math.max(width, height) / 2;
