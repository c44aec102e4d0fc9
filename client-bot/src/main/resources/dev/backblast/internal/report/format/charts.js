"use strict";

// Draws charts with uPlot. The page joins this, zoom.js, correction.js and report.js into one script.

const report = JSON.parse(document.getElementById("data").textContent);
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
const brief = (value) => (value == null ? "" : String(Math.abs(value) >= 100 ? Math.round(value) : +value.toPrecision(3)));

const PALETTE = ["blue", "orange", "teal", "purple", "olive", "pink", "sky", "brown"];
const nthColour = (index) => colour(PALETTE[index % PALETTE.length]);

// Whole seconds only, so that no two ticks read alike at any zoom.
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400, 604800, 2419200];

function append(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function axis(options) {
  const grid = { stroke: colour("line"), width: 1 };
  return { stroke: colour("muted"), font: "11px system-ui, sans-serif", grid, ticks: { show: false }, ...options };
}

function plot(parent, height, options, data) {
  const chart = new uPlot({ width: parent.clientWidth, height, ...options }, data, parent);
  const observer = new ResizeObserver(() => chart.setSize({ width: parent.clientWidth, height }));
  observer.observe(parent);
  chart.hooks.destroy = [() => observer.disconnect()];
  return chart;
}

// A time of the run as 0:07, 16:48 or 1:16:48.
function clock(seconds) {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours > 0 ? hours + ":" + padded(minutes) : minutes}:${padded(whole % 60)}`;
}

function shade({ ctx, bbox, valToPos }, fromSeconds, toSeconds, fill) {
  const left = Math.max(bbox.left, valToPos(fromSeconds, "x", true));
  const right = Math.min(bbox.left + bbox.width, valToPos(toSeconds, "x", true));
  ctx.save();
  ctx.fillStyle = fill;
  ctx.fillRect(left, bbox.top, Math.max(0, right - left), bbox.height);
  ctx.restore();
}

function drawLimit({ ctx, bbox, valToPos }, limit) {
  const y = Math.round(valToPos(limit, "y", true));
  ctx.save();
  ctx.strokeStyle = ctx.fillStyle = colour("bad");
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.setLineDash([6 * devicePixelRatio, 4 * devicePixelRatio]);
  ctx.beginPath();
  ctx.moveTo(bbox.left, y);
  ctx.lineTo(bbox.left + bbox.width, y);
  ctx.stroke();
  Object.assign(ctx, { font: `${11 * devicePixelRatio}px system-ui, sans-serif`, textAlign: "right", textBaseline: "bottom" });
  ctx.fillText("limit " + limit, bbox.left + bbox.width, y - 2 * devicePixelRatio);
  ctx.restore();
}

function seriesOf({ label, values, stroke, bars }) {
  const common = { label, stroke, value: (_, value) => brief(value) };
  if (bars) {
    return { ...common, fill: stroke + "80", width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.9, 60, 2] }) };
  }
  // A line breaks where there are no samples. One between two gaps needs its point, and few are easier to read with theirs.
  const sampled = [...values.keys()].filter((slot) => values[slot] != null);
  const dotted = sampled.filter((slot) => sampled.length < 20 || (values[slot - 1] == null && values[slot + 1] == null));
  return { ...common, width: 1.5, points: { show: dotted.length > 0, filter: dotted, size: 4, fill: stroke } };
}

function valueRange(min, max, limit) {
  const [low, high] = [Math.min(0, min ?? 0, limit ?? 0), Math.max(max ?? 0, limit ?? 0)];
  return [low, high > 0 ? high * 1.15 : 1];
}

const widthOfLabels = (_, labels) => 18 + 7 * Math.max(4, ...(labels ?? []).map((label) => label.length));

// Draws lines over slots that end at the given times. The marks are a threshold's limit and the moment when it broke.
function plotOverTime(card, height, ends, lines, { limit, moment }) {
  const start = (slot) => ends[slot - 1] ?? 0;
  const time = { value: (_, __, ___, slot) => (slot == null ? "" : `${clock(start(slot))}–${clock(ends[slot])}`) };
  const options = {
    series: [time, ...lines.map(seriesOf)],
    scales: {
      x: { time: false, range: () => [shown.from, shown.to] },
      y: { range: (_, min, max) => valueRange(min, max, limit) },
    },
    axes: [
      axis({ size: 24, space: 56, incrs: TICK_SECONDS, values: (_, ticks) => ticks.map(clock) }),
      axis({ size: widthOfLabels, space: 24, values: (_, ticks) => ticks.map(brief) }),
    ],
    cursor: { sync: { key: "time", filters: { pub: (type) => type === "mousemove" } }, drag: { setScale: false }, y: false },
    legend: { markers: { width: 0, fill: (_, i) => lines[i - 1]?.stroke } },
    hooks: {
      drawClear: [
        (chart) => shade(chart, 0, report.warmup_seconds, colour("grey") + "26"),
        (chart) => moment && shade(chart, moment.from_seconds, moment.to_seconds, colour("bad") + "22"),
      ],
      draw: [(chart) => limit != null && drawLimit(chart, limit)],
      setSelect: [zoomToSelection],
    },
  };
  const middles = ends.map((end, slot) => (start(slot) + end) / 2);
  zoomWithOthers(plot(append(card, "div", "over-time"), height, options, [middles, ...lines.map((line) => line.values)]));
}

