// All that the page says of the game beside its picture: gauges, fields, keys, the feeds and the scores.

import { byId, element, inWords, setText, showFields, titleOf } from "./dom.js";
import { PLAYER } from "./entities.js";
import { Scoreboard } from "./scoreboard.js";

const SLOW_MS = 100; // How often the parts that are only read are brought up to date.
const FEED_LINES = 6;
const EVENT_MS = 6000;
const CHAT_MS = 30000;
const LOW_HEALTH = 0.3;
const SPECTATOR_HELP = "Click a player to follow it. The wheel zooms, and dragging pans.";
const KEY_TITLES = { Mouse1: "Click", Mouse2: "Right click", Up: "↑", Down: "↓", Left: "←", Right: "→" };

const shareOf = (value, { min, max }) => (value - min) / (max - min);
const pick = (values, fields) => Object.fromEntries(fields.map((field) => [field.name, inWords(field, values[field.name])]));
const isSent = ({ visibility }) => visibility !== "server";

export const keyCap = (key) => element("kbd", {}, KEY_TITLES[key] ?? key);

class Gauge {
  #fill = element("i");
  #figure = element("b");

  constructor(name, className = "") {
    this.box = element("div", { className: `gauge ${className}` }, this.#fill, titleOf(name), this.#figure);
  }

  show(share, figure) {
    this.#fill.style.transform = `scaleX(${share})`;
    setText(this.#figure, figure);
  }
}

export class Hud {
  #game;
  #bars;
  #plainFields;
  #dials;
  #actions;
  #caps = [];
  #board;
  #lastSeen = new Map(); // A player who goes out of sight takes its scores along.
  #frame;
  #slowAtMs = 0;

  constructor({ game, room, keys, aim, spectating }) {
    const { fields, dimensions, health } = game.kinds[PLAYER];
    const velocities = fields.map(({ velocity }) => velocity);
    const shown = fields.slice(dimensions).filter((each) => isSent(each) && !each.score && !velocities.includes(each.name));
    const smooth = shown.filter(({ name, interpolation }) => name !== health && interpolation === "linear");
    this.#game = game;
    this.#bars = [
      ...fields.filter(({ name }) => name === health).map((field) => [field, new Gauge(health, "health")]),
      ...smooth.map((field) => [field, new Gauge(field.name)]),
    ];
    this.#plainFields = shown.filter((field) => field.name !== health && !smooth.includes(field));
    this.#dials = game.input.fields.filter(({ name, sticky }) => sticky && name !== aim);
    this.#actions = game.actions.map((action) => ({ ...action, gauge: new Gauge(action.name, "action"), fullMs: action.cooldown_ms, leftMs: 0 }));
    this.#board = new Scoreboard(byId("players"), game, { byTeam: true, steadySeconds: 1 });
    const gauges = [...this.#bars.map(([, gauge]) => gauge), ...this.#actions.map(({ gauge }) => gauge)];
    byId("gauges").replaceChildren(...(spectating ? [] : gauges.map(({ box }) => box)));
    byId("keys").replaceChildren(...(spectating ? [element("li", {}, SPECTATOR_HELP)] : this.#listKeys(keys, aim)));
    this.#makeRoomFor([...this.#plainFields, ...this.#dials]);
    setText(byId("game"), `${game.name} in ${room}${spectating ? ", as a spectator" : ""}`);
  }

  take(frame) {
    const { health } = this.#game.kinds[PLAYER];
    if (frame.own?.fields[health] < this.#frame?.own?.fields[health]) byId("hurt").animate({ opacity: [0.7, 0] }, 350);
    this.#frame = frame;
    for (const notice of frame.notices) {
      if (notice.type === "line") addLine(notice);
    }
  }

  draw(hands) {
    if (!this.#frame) return;
    const nowMs = performance.now();
    for (const [key, cap] of this.#caps) cap.classList.toggle("down", hands.isDown(key));
    if (this.#frame.own) this.#drawGauges(this.#frame.own);
    if (nowMs - this.#slowAtMs >= SLOW_MS) {
      this.#slowAtMs = nowMs;
      this.#drawFigures(this.#frame);
    }
  }

  #drawGauges({ fields, ready, ready_in_ms }) {
    for (const [field, gauge] of this.#bars) {
      const share = shareOf(fields[field.name], field);
      const isHealth = field.name === this.#game.kinds[PLAYER].health;
      gauge.show(share, isHealth ? fields[field.name] : `${Math.round(100 * share)}%`);
      gauge.box.classList.toggle("low", share <= LOW_HEALTH);
    }
    this.#actions.forEach((action, i) => {
      const { gauge } = action;
      const leftMs = ready_in_ms[i];
      if (leftMs > action.leftMs) action.fullMs = leftMs;
      action.leftMs = leftMs;
      gauge.show(1 - leftMs / action.fullMs, ready[i] ? "ready" : leftMs > 0 ? `${(leftMs / 1000).toFixed(1)} s` : "–");
      gauge.box.classList.toggle("ready", ready[i]);
    });
  }

  #drawFigures({ own, room, entities, names, state }) {
    showFields(byId("room"), room ? pick(room, this.#game.room.fields.filter(isSent)) : {});
    showFields(byId("own"), own ? { ...pick(own.fields, this.#plainFields), ...pick(own.input, this.#dials) } : {});
    const inSight = new Map(entities.filter(({ kind }) => kind === PLAYER).map((player) => [player.id, player]));
    const ids = Object.keys(names).map(Number);
    this.#lastSeen = new Map(ids.map((id) => [id, inSight.get(id) ?? this.#lastSeen.get(id)]));
    byId("down").hidden = state !== "playing" || inSight.get(own?.id)?.alive !== false;
    this.#board.show(
      ids.map((id) => {
        const { scores = [], team, own, alive } = this.#lastSeen.get(id) ?? {};
        const note = !inSight.has(id) ? "unseen" : alive ? "" : "out";
        return { entity: id, name: names[id], scores: scores.map((score) => score ?? undefined), team, own, note };
      }),
    );
  }

  // A figure that grew could wrap the footer, and so resize the stage in the middle of a fight.
  #makeRoomFor(fields) {
    showFields(byId("own"), pick({}, fields));
    byId("own").querySelectorAll("dd").forEach((figure, i) => {
      const { min, max, words = [min, max] } = fields[i];
      figure.style.width = `${Math.max(...words.map((word) => String(word).length))}ch`;
    });
  }

  // Commands show their keys on their own buttons.
  #listKeys(keys, aim) {
    const capsOfJob = new Map(aim ? [[aim, [keyCap("Mouse")]]] : []);
    for (const { key, label } of keys.filter(({ job }) => job !== "command")) {
      const cap = keyCap(key);
      this.#caps.push([key, cap]);
      capsOfJob.set(label, [...(capsOfJob.get(label) ?? []), cap]);
    }
    return [...capsOfJob].map(([label, caps]) => element("li", {}, ...caps, titleOf(label)));
  }
}

function addLine({ label, text, chat }) {
  const feed = byId(chat ? "chat" : "events");
  const line = element("li", {}, element("b", {}, titleOf(label)), element("bdi", {}, text));
  feed.append(line);
  if (feed.children.length > FEED_LINES) feed.firstChild.remove();
  setTimeout(() => line.remove(), chat ? CHAT_MS : EVENT_MS);
}
