// What the server had at one tick, and what the picked bot drew then.

import { MARK, SERVER_TRACK, SOURCE } from "./chunk.js";
import { PLAYER, angleField, between, entityOf } from "./entities.js";

const STATES = ["connected", "silent", "not_receiving", "held", "filler"];

const isAlive = ({ life }) => (life & 1) === 0;

// A row's values by the names of its fields.
export const named = (fields, values) => Object.fromEntries(fields.map(({ name }, i) => [name, values[i]]));

export class Moment {
  #server;

  // Undefined while its footage is being loaded. `bot` is one of the overview's, or undefined.
  static at(tick, bot, overview, footage) {
    const server = footage.upTo(SERVER_TRACK, tick);
    const film = bot && footage.upTo(bot.track, tick);
    return server && (film || !bot) ? new Moment(tick, bot, overview, server, film) : undefined;
  }

  constructor(tick, bot, { game, bots }, server, film) {
    Object.assign(this, { tick, bot, game });
    this.#server = server;
    this.rows = server.frameAt(tick)?.rows() ?? [];
    const isLeaving = ({ type }) => type === MARK.LEFT; // The server's track tells of it too.
    this.marks = [...server.marks, ...(film?.marks.filter((mark) => !isLeaving(mark)) ?? [])].sort((a, b) => a.tick - b.tick);
    this.people = new Map(bots.map(({ player, name }) => [player, { name }]));
    for (const mark of server.marks) {
      if (mark.type === MARK.PRESENT || mark.type === MARK.JOINED) {
        this.people.set(mark.player, { name: mark.texts[0] || this.people.get(mark.player)?.name, ...this.#linkOf(mark) });
      }
    }
    this.drawnFrame = film && !film.marks.some(isLeaving) ? film.frameAt(tick) : undefined;
    this.drawn = this.drawnFrame?.rows().map((row) => this.#drawnEntity(row)) ?? [];
  }

  nameOf(player) {
    return this.people.get(player)?.name || `#${player}`;
  }

  secondsSince(mark) {
    return (this.tick - mark.tick) / this.game.tick_rate;
  }

  get roomValues() {
    const row = this.rows.find(({ kind }) => kind === this.game.kinds.length);
    return row && named(this.game.room.fields, row.values);
  }

  playerValues(id) {
    const row = this.rows.find((each) => each.kind === PLAYER && each.id === id);
    if (!row) return undefined;
    const own = this.game.kinds[PLAYER].fields;
    const input = this.game.input.fields.map(({ name }) => ({ name: `input ${name}` }));
    return named([...own, ...input], row.values);
  }

  get entities() {
    return this.#entitiesOf(this.rows);
  }

  // The server's entities at the tick of the bot's scene, which has a fraction. What the bot predicts is not in the past.
  get entitiesAtScene() {
    const tick = Math.min(this.tick, this.drawnFrame.sceneTick);
    const [from, to] = [Math.floor(tick), Math.ceil(tick)].map((each) => this.#server.frameAt(each)?.rows());
    if (!from) return undefined;
    const later = new Map(this.#entitiesOf(to).map((entity) => [entity.id, entity]));
    const predicted = new Set(this.drawn.filter(({ source }) => source === SOURCE.PREDICTED).map(({ id }) => id));
    const isOwn = ({ id }) => id === this.bot.player || predicted.has(id);
    const others = this.#entitiesOf(from)
      .filter((entity) => !isOwn(entity))
      .map((entity) => (later.get(entity.id)?.life === entity.life ? between(entity, later.get(entity.id), tick % 1) : entity));
    return [...others, ...this.entities.filter(isOwn)];
  }

  // Where a file has no state, figures that are all zero are those of a player without a link.
  #linkOf(mark) {
    const [rtt_ms, tenths, buffer_ms, code, silent] = mark.numbers;
    const state = STATES[code] ?? (rtt_ms || tenths || buffer_ms ? "connected" : undefined);
    return { state, rtt_ms, loss_pct: tenths / 10, buffer_ms, silent_ms: silent + 1000 * this.secondsSince(mark) };
  }

  #entitiesOf(rows) {
    return rows
      .filter(({ kind }) => kind < this.game.kinds.length)
      .map((row) => ({ ...entityOf(this.game, row.kind, row.id, isAlive(row), row.values), life: row.life }));
  }

  #drawnEntity(row) {
    const { kind, id, values: [x, y, z, angle, source] } = row;
    const { dimensions } = this.game.kinds[kind];
    const facing = angleField(this.game, kind);
    const metres = (units) => units / this.game.units_per_metre;
    return {
      kind,
      id,
      source,
      isContext: source === SOURCE.PRIMARY || source === SOURCE.SECONDARY,
      alive: isAlive(row),
      x: metres(x),
      y: metres(y),
      z: dimensions === 3 ? metres(z) : undefined,
      angle: facing && (2 * Math.PI * angle) / (facing.max + 1),
    };
  }
}
