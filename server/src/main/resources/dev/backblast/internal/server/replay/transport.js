// The replay's clock, with its buttons and keys. It only ever rests on whole ticks, so all that is shown did happen.

import { byId, element, setText } from "./dom.js";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const LONGEST_FRAME_SECONDS = 0.25; // A tab that was hidden goes on from where it was.

export class Transport {
  #first;
  #last;
  #origin;
  #tickRate;
  #position;
  #playing = false;
  #speed = byId("speed");

  constructor({ first_tick, last_tick, origin_tick, game }) {
    [this.#first, this.#last, this.#origin, this.#tickRate] = [first_tick, last_tick, origin_tick, game.tick_rate];
    this.#position = first_tick;
    this.#speed.append(...SPEEDS.map((speed) => element("option", { value: speed }, `${speed}×`)));
    this.#speed.value = 1;
    byId("play").onclick = () => this.toggle();
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
  }

  get tick() {
    return Math.floor(this.#position);
  }

  // What each key does. With Shift, a step is a second.
  get keys() {
    const step = (direction) => (event) => this.step(direction * (event.shiftKey ? this.#tickRate : 1));
    const faster = (by) => () => {
      this.#speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.#speed.selectedIndex + by));
    };
    return {
      " ": () => this.toggle(),
      arrowleft: step(-1),
      arrowright: step(1),
      home: () => this.seek(this.#first),
      end: () => this.seek(this.#last),
      "-": faster(-1),
      "+": faster(1),
      "=": faster(1),
    };
  }

  toggle() {
    if (!this.#playing && this.tick === this.#last) this.seek(this.#first);
    this.#setPlaying(!this.#playing);
  }

  seek(tick) {
    this.#position = Math.max(this.#first, Math.min(this.#last, tick));
  }

  pauseAt(tick) {
    this.#setPlaying(false);
    this.seek(tick);
  }

  step(ticks) {
    this.pauseAt(this.tick + ticks);
  }

  advance(seconds) {
    if (!this.#playing) return;
    this.seek(this.#position + Math.min(seconds, LONGEST_FRAME_SECONDS) * this.#speed.value * this.#tickRate);
    this.#setPlaying(this.tick < this.#last);
  }

  secondsOf(tick) {
    return (tick - this.#origin) / this.#tickRate;
  }

  tickOf(seconds) {
    return this.#origin + Math.round(seconds * this.#tickRate);
  }

  // A run begins once its first bots are in, so their joining has times below zero.
  timeOf(tick) {
    const hundredths = Math.floor((100 * Math.abs(tick - this.#origin)) / this.#tickRate);
    const part = (size, limit) => String(Math.floor(hundredths / size) % limit).padStart(2, "0");
    const hours = this.#last - this.#origin >= 3600 * this.#tickRate ? `${Math.floor(hundredths / 360_000)}:` : "";
    return `${tick < this.#origin ? "−" : ""}${hours}${part(6000, 60)}:${part(100, 60)}.${part(1, 100)}`;
  }

  // Called when the stage has drawn a tick, so that the two never disagree.
  showDrawn(tick) {
    setText(byId("time"), `${this.timeOf(tick)} of ${this.timeOf(this.#last)}`);
    setText(byId("tick"), `tick ${tick}`);
  }

  #setPlaying(playing) {
    this.#playing = playing;
    setText(byId("play"), playing ? "Pause" : "Play");
  }
}
