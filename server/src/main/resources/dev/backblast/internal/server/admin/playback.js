// Turns samples of a room, which come some twenty times a second, into a picture for any moment between them.

import { between, colourOf } from "./entities.js";

const KEPT_SECONDS = 2;
const MIN_DELAY_SECONDS = 0.1;
const RESYNC_SECONDS = 0.5;

export class Playback {
  #samples = [];
  #offset = 0; // The room's clock less ours, smoothed.
  #spacing = 0.05;

  // `room.time` is in seconds on the room's clock, and `now` on ours.
  add(room, now) {
    const last = this.#samples.at(-1);
    const error = room.time - now - this.#offset;
    const entities = new Map(room.entities.map((entity) => [entity.id, entity]));
    const sample = { time: room.time, entities, ended: [] };
    if (!last || room.time < last.time || Math.abs(error) > RESYNC_SECONDS) {
      this.#samples = [sample];
      this.#offset = room.time - now;
    } else if (room.time > last.time) {
      sample.ended = [...last.entities.values()].filter(({ id, alive }) => alive && !entities.get(id)?.alive);
      this.#offset += error * 0.05;
      this.#spacing += (room.time - last.time - this.#spacing) * 0.02;
      this.#samples = [...this.#samples.filter(({ time }) => time > room.time - KEPT_SECONDS), sample];
    }
  }

  // What to draw, far enough in the past that there is usually a sample on either side. Whatever dies or disappears
  // leaves a mark, so that the eye catches it.
  pictureAt(now) {
    const time = now + this.#offset - Math.max(MIN_DELAY_SECONDS, 2.5 * this.#spacing);
    const marks = this.#samples.flatMap((sample) =>
      sample.ended.map((entity) => ({ x: entity.x, y: entity.y, age: time - sample.time, colour: colourOf(entity) })),
    );
    return { entities: this.#entitiesAt(time), marks };
  }

  #entitiesAt(time) {
    const index = Math.max(0, this.#samples.findLastIndex((sample) => sample.time <= time));
    const [from, to = from] = this.#samples.slice(index, index + 2);
    if (!from) return [];
    const share = to === from ? 0 : Math.max(0, (time - from.time) / (to.time - from.time));
    return [...from.entities.values()].map((entity) => onItsWay(entity, to.entities.get(entity.id), share));
  }
}

// Another life is a respawn or a teleport, and there is no path to draw.
function onItsWay(from, to, share) {
  return to?.life === from.life ? between(from, to, share) : from;
}
