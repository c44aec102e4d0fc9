// @ts-check
// Gives the Java core its datagrams and the time, and tells its news. game.d.ts documents each member.

import { core } from "./core.js";

/** @import { Client, News, Options } from "./game.js" */
/** @import { Line } from "./line.js" */

const UNDRIVEN_MS = 250; // After so long without an update, the client updates itself.
const TIMER_MS = 50;
const MAX_WAITING = 256; // Datagrams between two updates. Beyond that, the oldest is dropped.
const NEWS = "playerJoined playerLeft actionSettled acted event commandLost modeChanging serverClosing ended".split(" ");

/** @implements {Client} */
export class BrowserClient {
  #core;
  #line;
  /** @type {Int8Array[]} */
  #arrived = [];
  /** @type {CustomEvent[]} */
  #news = []; // Held until the core has returned, so that a listener may call it.
  #listeners = new EventTarget();
  #now = performance.now(); // The core's clock, which never runs backwards.
  #drivenAt = this.#now;
  #telling = false;
  #over = new AbortController();
  /** @type {Client["game"]} */
  #game;

  /**
   * @param {Int8Array} token
   * @param {Options} options
   * @param {Line} line
   */
  constructor(token, { inputRate = 60, backTime = 100, eventsAtSceneTime = true }, line) {
    const emit = (/** @type {string} */ type, /** @type {object} */ detail) => this.#emit(type, detail);
    this.#line = line;
    this.#core = core.start(token, inputRate, backTime, eventsAtSceneTime, (packet) => line.send(packet), emit, this.#now);
    this.controls = this.#core.controls();
    this.scene = this.#core.scene();
  }

  /** The line is open. A hidden tab's timers run once a second at best, but its datagrams still come, so they drive it. */
  start() {
    const { signal } = this.#over;
    const timer = setInterval(() => this.#updateIfUndriven(), TIMER_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    globalThis.document?.addEventListener("visibilitychange", () => isHidden() && this.controls.release(), { signal });
    this.#line.onPacket = (packet) => {
      if (this.#arrived.push(packet) > MAX_WAITING) this.#arrived.shift();
      this.#updateIfUndriven();
    };
    this.#line.onRefusal = (reason) => this.#core.fail(reason, this.#now);
    this.#turn(performance.now());
  }

  get transport() {
    return this.#line.transport;
  }

  get state() {
    return this.#core.state();
  }

  get progress() {
    return this.#core.progress();
  }

  get mode() {
    return this.#core.mode();
  }

  get endReason() {
    return this.#core.endReason();
  }

  get stats() {
    return { ...this.#core.stats(), silence: this.#line.silence };
  }

  get game() {
    return (this.#game ??= this.#core.game() ?? undefined);
  }

  /** @param {number} [time] */
  update(time = Infinity) {
    this.#drivenAt = performance.now();
    this.#turn(time < this.#drivenAt && time > this.#drivenAt - UNDRIVEN_MS ? time : this.#drivenAt);
    return this.state;
  }

  /**
   * @template {keyof News} Type
   * @param {Type} type
   * @param {(news: News[Type]) => void} listener
   */
  on(type, listener) {
    if (!NEWS.includes(type)) throw new TypeError(`a listener hears one of ${NEWS.join(", ")}, not '${type}'`);
    const hear = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#listeners.addEventListener(type, hear);
    return () => this.#listeners.removeEventListener(type, hear);
  }

  async close() {
    const { signal } = this.#over;
    this.#core.leave(this.#now);
    this.#turn(performance.now());
    if (!signal.aborted) await new Promise((over) => signal.addEventListener("abort", over));
    await this.#line.close();
  }

  /** For the ready page. */
  [Symbol.for("backblast.page")]() {
    return this.#core.page();
  }

  #updateIfUndriven() {
    const now = performance.now();
    if (isHidden() || this.state === "ended" || now - this.#drivenAt >= UNDRIVEN_MS) this.#turn(now);
  }

  /** @param {number} time */
  #turn(time) {
    this.#now = Math.max(this.#now, time);
    for (const packet of this.#arrived.splice(0)) this.#core.receive(packet, this.#now);
    this.#core.turn(this.#now);
    if (this.#core.hasHungUp() && !this.#over.signal.aborted) {
      this.#over.abort();
      void this.#line.close();
      this.#emit("ended", { reason: this.endReason });
    }
    this.#tell();
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    if (type === "modeChanging") this.#game = undefined;
    this.#news.push(new CustomEvent(type, { detail }));
  }

  /** A listener that updates or closes the client must not make later news overtake its own. */
  #tell() {
    if (this.#telling) return;
    this.#telling = true;
    for (let next = this.#news.shift(); next; next = this.#news.shift()) this.#listeners.dispatchEvent(next);
    this.#telling = false;
  }
}

const isHidden = () => globalThis.document?.hidden;
