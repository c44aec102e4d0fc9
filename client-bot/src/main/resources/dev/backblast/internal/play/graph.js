// The last twenty seconds of the connection, as a strip for each measure. A strip grows to fit its highest value, and has
// a gap where no packets came.

import { element, setText } from "./dom.js";

const SAMPLE_MS = 200;
const SAMPLES = 100;
const GAP_MS = 500;

const corrected = ({ notices }) => Math.max(0, ...notices.map(({ metres = 0 }) => metres));

// `least` is the smallest top of a strip, so that a good link looks flat.
const MEASURES = [
  { title: "round trip", unit: "ms", least: 200, colour: "#22d3ee", read: (frame) => frame.round_trip_ms },
  { title: "buffer depth", unit: "ms", least: 100, colour: "#a78bfa", read: (frame) => frame.buffer_ms },
  { title: "starvation", unit: "%", least: 20, colour: "#fbbf24", read: (frame) => frame.starved_pct },
  { title: "corrections", unit: "m", least: 1, colour: "#f472b6", read: corrected, digits: 2, momentary: true },
];

export class Graph {
  #strips = MEASURES.map((measure) => ({ ...measure, canvas: element("canvas"), figure: element("b"), samples: [] }));
  #sampledAtMs = 0;

  constructor(container) {
    for (const { title, canvas, figure } of this.#strips) {
      container.append(element("span", { className: "quiet" }, title), canvas, figure);
    }
  }

  take(frame) {
    const isLive = frame.state === "playing" && frame.entities && frame.silence_ms < GAP_MS;
    for (const strip of isLive ? this.#strips : []) strip.peak = Math.max(strip.peak ?? 0, strip.read(frame));
    const due = Math.floor((performance.now() - this.#sampledAtMs) / SAMPLE_MS);
    if (due === 0) return;
    this.#sampledAtMs += due * SAMPLE_MS;
    const missed = Array.from({ length: Math.min(SAMPLES, due - 1) }); // While the tab was hidden.
    for (const strip of this.#strips) {
      strip.samples = [...strip.samples, ...missed, strip.peak].slice(-SAMPLES);
      strip.peak = undefined;
      draw(strip);
    }
  }
}

function draw({ canvas, figure, samples, least, colour, unit, digits = 0, momentary }) {
  // Of what is over in a moment, the figure is the last that there was.
  const latest = momentary ? (samples.findLast((value) => value > 0) ?? 0) : samples.at(-1);
  setText(figure, samples.at(-1) === undefined ? "–" : `${latest.toFixed(digits)} ${unit}`);
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const top = Math.max(least, ...samples.filter(Boolean));
  const context = canvas.getContext("2d");
  const edge = (index) => Math.round((width * (SAMPLES - samples.length + index)) / SAMPLES);
  context.fillStyle = colour;
  samples.forEach((value, i) => {
    if (value === undefined) return;
    const bar = Math.ceil((height * value) / top);
    context.globalAlpha = momentary ? 1 : 0.3;
    context.fillRect(edge(i), height - bar, edge(i + 1) - edge(i), bar);
    context.globalAlpha = 1;
    context.fillRect(edge(i), height - bar, edge(i + 1) - edge(i), 1.5 * devicePixelRatio);
  });
}
