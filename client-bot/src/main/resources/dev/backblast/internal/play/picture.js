// Puts the client's frames on the stage, with the animations that outlast a frame and the overlay.

import { titleOf } from "./dom.js";
import { PLAYER } from "./entities.js";
import { MARK_SECONDS, Stage } from "./stage.js";

const MAX_ANIMATIONS = 256;
const LINGER_SECONDS = 0.5; // A blend may be over in a tenth of a second, which is too short to see.
const APART_METRES = 1;
const ARRIVAL_METRES = 5; // A ring that helps the eye to find its player.

const nowSeconds = () => performance.now() / 1000;
const colourOf = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export class Picture {
  #stage;
  #unitsPerMetre;
  #actions;
  #triggers;
  #colours = Object.fromEntries(["server", "primary", "secondary", "bad", "text"].map((name) => [name, colourOf(name)]));
  #frame = { entities: [] };
  #shots = [];
  #marks = [];
  #rollbacks = new Map();
  #followed;

  constructor(canvas, { game, keys, spectating }) {
    this.#stage = new Stage(canvas, game, { explorable: spectating, onPick: (id) => (this.#followed = id) });
    this.#unitsPerMetre = game.units_per_metre;
    this.#actions = game.actions.map(({ name }) => name);
    this.#triggers = keys.filter(({ job }) => job === "trigger");
  }

  // The client has already said which actions it would start, so their animation need not wait for its answer.
  press(key) {
    const { id, ready = [] } = this.#frame.own ?? {};
    for (const { label: action } of this.#triggers.filter((trigger) => trigger.key === key)) {
      if (ready[this.#actions.indexOf(action)]) this.#shots.push({ player: id, early: action, since: nowSeconds() });
    }
  }

  take(frame) {
    const since = nowSeconds();
    const wasAlive = this.#self?.alive;
    this.#frame = frame;
    if (this.#self?.alive && !wasAlive) this.#marks.push({ ...this.#self, radius: ARRIVAL_METRES, colour: this.#colours.text, since });
    for (const [id, rollback] of this.#rollbacks) if (since - rollback.since > LINGER_SECONDS) this.#rollbacks.delete(id);
    for (const each of this.#predicted) if (each.primary) this.#rollbacks.set(each.id, { ...each, since });
    for (const notice of frame.notices) {
      if (notice.type === "fired") this.#noteShot(notice, since);
      const mark = this.#markFor(notice);
      if (mark) this.#marks.push({ ...mark, since });
    }
    const recent = (animations) => animations.filter((each) => since - each.since < MARK_SECONDS).slice(-MAX_ANIMATIONS);
    this.#shots = recent(this.#shots);
    this.#marks = recent(this.#marks);
  }

  // From the own player to the mouse, as they are on the screen.
  bearingOf(mouse) {
    const self = this.#self;
    if (!mouse || !self) return undefined;
    const { x, y } = this.#stage.toWorld(mouse);
    return Math.atan2(y - self.y, x - self.x);
  }

  draw(withOverlay) {
    const now = nowSeconds();
    const { entities, own } = this.#frame;
    this.#stage.draw({
      entities,
      follow: own?.id ?? this.#followed,
      outlines: withOverlay ? this.#predicted.flatMap((each) => this.#overlay(each, now)) : [],
      marks: this.#marks.map((mark) => ({ ...mark, age: now - mark.since })),
      flashes: this.#shots.flatMap(({ player, since }) => {
        const shooter = this.#entity(player);
        return shooter ? [{ ...shooter, age: now - since }] : [];
      }),
    });
  }

  close() {
    this.#stage.close();
  }

  get #self() {
    return this.#entity(this.#frame.own?.id);
  }

  get #predicted() {
    const { own, predicted = [] } = this.#frame;
    return own ? [own, ...predicted] : [];
  }

  #entity(id) {
    return this.#frame.entities.find((entity) => entity.id === id);
  }

  #noteShot({ player, action }, since) {
    const begun = this.#shots.find((shot) => shot.player === player && shot.early === action);
    if (begun) begun.early = undefined;
    else this.#shots.push({ player, since });
  }

  #markFor({ type, event, x, y, action, outcome }) {
    const self = this.#self;
    if (type === "burst" && x !== undefined && y !== undefined) {
      return { x: x / this.#unitsPerMetre, y: y / this.#unitsPerMetre };
    }
    const beside = (label, colour) => self && { x: self.x, y: self.y, radius: 0, label, colour };
    if (type === "burst") return beside(titleOf(event), this.#colours.text);
    return type === "ghost" && beside(`${titleOf(action)} ${outcome.toLowerCase()}`, this.#colours.bad);
  }

  #overlay({ id, server, primary: blending }, now) {
    const self = this.#entity(id);
    if (!self?.alive) return [];
    const labelled = self.own || self.kind !== PLAYER; // Rivals are nearly always being corrected.
    const outline = (name, place, opacity) => ({
      ...place,
      angle: undefined,
      colour: this.#colours[name] + Math.round(255 * opacity).toString(16).padStart(2, "0"),
      label: labelled && Math.hypot(place.x - self.x, place.y - self.y) > APART_METRES ? name : undefined,
      joinedTo: opacity === 1 ? self.id : undefined,
    });
    const rollback = this.#rollbacks.get(id);
    const left = blending ? 1 : 1 - (now - (rollback?.since ?? -Infinity)) / LINGER_SECONDS;
    const contexts = left > 0 ? ["primary", "secondary"].map((name) => outline(name, rollback[name], left)) : [];
    return server ? [outline("server", server, 1), ...contexts] : contexts;
  }
}
