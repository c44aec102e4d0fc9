"use strict";

const report = JSON.parse(document.getElementById("data").textContent);
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
const brief = (value) => (value == null ? "" : String(value >= 100 ? Math.round(value) : +value.toPrecision(3)));

// Each chart: its title, its unit, and the label of each column of the series that it draws.
const CHARTS = [
  ["Bots", "playing", { bots: "bots" }],
  ["Round trip", "ms", { "rtt_ms.p50": "p50", "rtt_ms.p99": "p99" }],
  ["Buffer depth", "ms", { "buffer_depth_ms.mean": "mean", "buffer_depth_ms.p99": "p99", "input_wait_ms.mean": "wait" }],
  ["Starvation", "% of ticks", { input_starved_pct: "starved" }],
  ["Other players", "% of frames", { view_off_pct: "over 0.5 m off", frozen_pct: "frozen", glitch_pct: "glitched" }],
  ["Drawn from the truth", "m, p99", { "view_error_m.p99": "others", "self_error_m.p99": "own player" }],
  ["Until a shot is visible", "ms", { "shot_visible_ms.p50": "p50", "shot_visible_ms.p99": "p99" }],
  ["Events behind the scene", "ms", { "event_late_ms.p99": "p99", "event_late_ms.max": "max" }],
  ["Snapshots", "per second per bot", { snapshots_per_s: "received" }],
  ["Corrections", "per second", { rollbacks_per_s: "rollbacks" }],
  ["Correction size", "m", { "correction_m.mean": "mean", "correction_m.max": "max" }],
  ["Bandwidth", "bytes/s per bot", { down_bytes_per_s: "down", up_bytes_per_s: "up" }],
  [
    "Server tick time",
    "ms",
    { "server_tick_ms.mean": "mean", "server_slowest_tick_ms.max": "max", "generator_late_ms.p99": "generator late" },
  ],
];

function append(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function axis(options) {
  const grid = { stroke: colour("line"), width: 1 };
  return { stroke: colour("muted"), font: "11px system-ui, sans-serif", grid, ticks: { show: false }, ...options };
}

function plot(parent, height, options, data) {
  const chart = new uPlot({ width: parent.clientWidth, height, ...options }, data, parent);
  new ResizeObserver(() => chart.setSize({ width: parent.clientWidth, height })).observe(parent);
}

function shadeWarmUp({ ctx, bbox, valToPos }) {
  const width = Math.min(bbox.width, valToPos(report.warmup_seconds, "x", true) - bbox.left);
  ctx.fillStyle = colour("grey") + "26";
  ctx.fillRect(bbox.left, bbox.top, Math.max(0, width), bbox.height);
}

function clock(seconds) {
  return report.series.seconds.at(-1) > 600 ? brief(seconds / 60) + "m" : brief(seconds) + "s";
}

function drawOverTime([title, unit, labels]) {
  const card = append(document.getElementById("charts"), "div", "card");
  append(append(card, "h3", "", title), "small", "", unit);
  const columns = Object.keys(labels).filter((name) => report.series[name]?.some((value) => value != null));
  if (columns.length === 0) {
    append(card, "p", "muted empty", "No samples in this run");
    return;
  }
  const lines = columns.map((name, i) => {
    const stroke = colour(["blue", "orange", "teal"][i]);
    const points = { show: report.series.seconds.length < 20, size: 4, fill: stroke };
    const fill = i === 0 ? stroke + "1a" : undefined;
    return { label: labels[name], stroke, fill, points, width: 1.5, spanGaps: true, value: (_, v) => brief(v) };
  });
  const options = {
    series: [{}, ...lines],
    scales: { x: { time: false }, y: { range: (_, min, max) => [0, max > 0 ? max * 1.12 : 1] } },
    axes: [
      axis({ size: 24, values: (_, ticks) => ticks.map(clock) }),
      axis({ size: 42, space: 24, values: (_, ticks) => ticks.map(brief) }),
    ],
    cursor: { sync: { key: "time" }, y: false },
    legend: { markers: { width: 0, fill: (_, i) => lines[i - 1]?.stroke } },
    hooks: { drawClear: [shadeWarmUp] },
  };
  plot(append(card, "div", ""), 150, options, [report.series.seconds, ...columns.map((name) => report.series[name])]);
}

// A path through the plane may turn back, which uPlot's own lines cannot.
function tracePath(chart, series) {
  const [xs, ys] = chart.data[series];
  const stroke = new Path2D();
  xs.forEach((x, i) => stroke.lineTo(chart.valToPos(x, "x", true), chart.valToPos(ys[i], "y", true)));
  return { stroke };
}

function markStart(chart, { x, y }) {
  chart.ctx.beginPath();
  chart.ctx.arc(chart.valToPos(x, "x", true), chart.valToPos(y, "y", true), 5 * devicePixelRatio, 0, 2 * Math.PI);
  chart.ctx.fillStyle = colour("ink");
  chart.ctx.fill();
}

function drawCorrection({ bot, metres, frames }) {
  const paths = {
    server: { stroke: colour("grey") + "80", width: 7 },
    primary: { stroke: colour("orange"), width: 2, dash: [6, 4] },
    secondary: { stroke: colour("teal"), width: 2, dash: [6, 4] },
    drawn: { stroke: colour("blue"), width: 2.5 },
  };
  // The primary is shown until the blend ends, when the secondary takes its place.
  const blended = frames.slice(0, frames.findLastIndex((frame) => frame.secondary) + 1);
  const data = Object.keys(paths).map((name) => {
    const points = (name === "primary" ? blended : frames).map((frame) => frame[name]).filter(Boolean);
    return [points.map((point) => point.x), points.map((point) => point.y)];
  });
  const range = (coordinate) => {
    const all = data.flatMap((path) => path[coordinate]);
    const margin = Math.max(0.1, (Math.max(...all) - Math.min(...all)) * 0.08);
    return [Math.min(...all) - margin, Math.max(...all) + margin];
  };
  const lines = Object.entries(paths).map(([label, style]) => ({ label, paths: tracePath, ...style }));
  const inMetres = (_, ticks) => ticks.map((tick) => +tick.toFixed(2) + " m");
  const options = {
    mode: 2,
    series: [{}, ...lines],
    scales: { x: { time: false, range: range(0) }, y: { range: range(1) } },
    axes: [axis({ size: 24, values: inMetres }), axis({ size: 52, values: inMetres })],
    cursor: { show: false },
    legend: { live: false, markers: { width: 0, fill: (_, i) => lines[i - 1]?.stroke } },
    hooks: { draw: [(chart) => markStart(chart, frames.find((frame) => frame.secondary).drawn)] },
  };
  plot(document.getElementById("correction"), 320, options, [null, ...data]);
  document.getElementById("correction-caption").textContent =
    `At the dot, ${bot} learned that its prediction was off by ${brief(metres)} m. The primary context went on, ` +
    "the secondary replayed from the server's state, and the drawn player blended from one to the other. " +
    "The server's path is as the bot heard it, a round trip behind.";
}

CHARTS.forEach(drawOverTime);
if (report.correction) {
  drawCorrection(report.correction);
}
