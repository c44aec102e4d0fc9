// A lane for each kind of trouble and each of the game's events. Dragging seeks, and a lane's name goes to its next mark.

import { MARK } from "./chunk.js";
import { byId, element, titleOf } from "./dom.js";
import { SPELL_GAP_SECONDS, TROUBLES } from "./happenings.js";

const EVENT_COLOUR = "#7dd3fc";
const BINS = 2048; // As in Overview.java.
const MARK_PIXELS = 2;
const LEAST_HEIGHT = 0.35; // So that a single mark shows beside a crowd of them.

export class Timeline {
  #overview;
  #transport;
  #lanes = [];
  #seek = byId("seek");

  constructor(overview, transport) {
    this.#overview = overview;
    this.#transport = transport;
    const seekTo = ({ clientX }) => {
      const { left, width } = this.#seek.getBoundingClientRect();
      transport.seek(Math.round(overview.first_tick + ((clientX - left) / width) * this.#length));
    };
    this.#seek.onpointerdown = (event) => {
      this.#seek.setPointerCapture(event.pointerId);
      seekTo(event);
    };
    this.#seek.onpointermove = (event) => this.#seek.hasPointerCapture(event.pointerId) && seekTo(event);
    Object.assign(this.#seek, { ariaValueMin: overview.first_tick, ariaValueMax: overview.last_tick });
    new ResizeObserver(() => this.#lanes.forEach((lane) => this.#paint(lane))).observe(this.#seek);
    this.showLanesOf(undefined);
  }

  // Shows one player's troubles, or else the whole room's.
  showLanesOf(player) {
    const { lanes, game, bots } = this.#overview;
    // Only a client knows of its rollbacks.
    const troubles = [...TROUBLES]
      .filter(([type]) => type !== MARK.ROLLBACK || bots.length > 0)
      .map(([type, look]) => ({ ticks: [], counts: [], ...lanes.find((lane) => lane.type === type && lane.player === player), ...look, type }));
    const events = lanes
      .filter(({ type }) => type === MARK.EVENT)
      .sort((a, b) => a.index - b.index)
      .map((lane) => ({ ...lane, title: titleOf(game.events[lane.index].name), colour: EVENT_COLOUR }));
    this.#lanes = [...troubles, ...events].map((lane) => ({ ...lane, canvas: element("canvas") }));
    byId("lane-names").replaceChildren(...this.#lanes.map((lane) => this.#nameOf(lane)));
    byId("lanes").replaceChildren(...this.#lanes.map(({ canvas }) => canvas));
    this.#lanes.forEach((lane) => this.#paint(lane));
  }

  showPlayhead(tick) {
    byId("playhead").style.left = `${100 * this.#shareOf(tick)}%`;
    Object.assign(this.#seek, { ariaValueNow: tick, ariaValueText: this.#transport.timeOf(tick) });
  }

  // Goes forward (1) or back (-1) to where the nearest spell of trouble begins. Rollbacks that follow from a starvation
  // are part of its spell.
  goToTrouble(direction) {
    const ticksOf = (wanted) => this.#lanes.find(({ type }) => type === wanted)?.ticks ?? [];
    const starved = ticksOf(MARK.STARVED);
    const follows = (tick) => tick - starved.findLast((each) => each <= tick) <= this.#gap;
    const starts = [
      ...this.#startsOf(starved),
      ...this.#startsOf(ticksOf(MARK.GHOST_SHOT)),
      ...this.#startsOf(ticksOf(MARK.ROLLBACK)).filter((tick) => !follows(tick)),
    ];
    const ahead = starts.filter((tick) => direction * (tick - this.#transport.tick) > 0);
    if (ahead.length > 0) this.#transport.pauseAt(direction > 0 ? Math.min(...ahead) : Math.max(...ahead));
  }

  get #length() {
    return Math.max(1, this.#overview.last_tick - this.#overview.first_tick);
  }

  #shareOf(tick) {
    return (tick - this.#overview.first_tick) / this.#length;
  }

  // In a long recording, a lane has only the first tick of each bin.
  get #gap() {
    return SPELL_GAP_SECONDS * this.#overview.game.tick_rate + this.#length / BINS;
  }

  #startsOf(ticks) {
    return ticks.filter((tick, i) => i === 0 || tick - ticks[i - 1] > this.#gap);
  }

  #nameOf(lane) {
    const total = lane.counts.reduce((sum, count) => sum + count, 0);
    const stops = lane.type === MARK.EVENT ? lane.ticks : this.#startsOf(lane.ticks);
    const onclick = () => this.#transport.pauseAt(stops.find((tick) => tick > this.#transport.tick) ?? lane.ticks[0]);
    const button = element("button", { onclick, disabled: total === 0, title: "Go to the next" }, lane.title, " ", element("b", {}, total));
    button.style.setProperty("--key", lane.colour);
    return button;
  }

  #paint({ canvas, ticks, counts, colour }) {
    const columns = new Array(Math.max(1, Math.floor(canvas.clientWidth / MARK_PIXELS))).fill(0);
    ticks.forEach((tick, i) => (columns[Math.min(columns.length - 1, Math.floor(this.#shareOf(tick) * columns.length))] += counts[i]));
    const most = Math.max(...columns);
    Object.assign(canvas, { width: columns.length, height: canvas.clientHeight });
    const context = canvas.getContext("2d");
    context.fillStyle = colour;
    columns.forEach((count, x) => {
      const height = count && Math.round(canvas.height * (LEAST_HEIGHT + ((1 - LEAST_HEIGHT) * count) / most));
      context.fillRect(x, canvas.height - height, 1, height);
    });
  }
}
