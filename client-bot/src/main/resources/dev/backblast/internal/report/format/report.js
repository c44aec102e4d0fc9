// Fills the page: a chart for each threshold, the standard charts for the bots that the reader picks, and the correction.

// Each chart: its title, its unit, and the label of each column that it draws. Groups are compared by the first.
const CHARTS = [
  ["Bots", "playing", { bots: "bots" }],
  ["Round trip", "ms", { "rtt_ms.p99": "p99", "rtt_ms.p50": "p50" }],
  ["Buffer depth", "ms", { "buffer_depth_ms.mean": "mean", "buffer_depth_ms.p99": "p99", "input_wait_ms.mean": "wait" }],
  ["Starvation", "% of ticks", { input_starved_pct: "starved" }],
  ["Other players", "% of frames", { view_off_pct: "over 0.5 m off", frozen_pct: "frozen", glitch_pct: "glitched" }],
  ["Drawn from the truth", "m, p99", { "view_error_m.p99": "others", "self_error_m.p99": "own player" }],
  ["Other entities from the truth", "m", { "entity_error_m.p99": "p99", "entity_error_m.p50": "p50" }],
  ["Other entities' snaps", "corrections that were not blended", { entity_snaps: "snaps" }],
  ["Until a shot is visible", "ms", { "shot_visible_ms.p99": "p99", "shot_visible_ms.p50": "p50" }],
  ["Events behind the scene", "ms", { "event_late_ms.p99": "p99", "event_late_ms.max": "max" }],
  ["Snapshots", "per second per bot", { snapshots_per_s: "received" }],
  ["Ghost shots", "by when they were fired", { shots_ghost: "ghosts" }],
  ["Corrections", "per second", { rollbacks_per_s: "rollbacks" }],
  ["Correction size", "m", { "correction_m.mean": "mean", "correction_m.max": "max" }],
  ["Bandwidth", "bytes/s per bot", { down_bytes_per_s: "down", up_bytes_per_s: "up" }],
  [
    "Server tick time",
    "ms",
    { "server_tick_ms.mean": "mean", "server_slowest_tick_ms.max": "max", "generator_late_ms.p99": "generator late" },
  ],
];

const hasSamples = (values) => values?.some((value) => value != null);

function lineOfGroup(name, values) {
  const index = report.groups.findIndex((group) => group.name === name);
  return { label: name ?? "all bots", values, stroke: index < 0 ? colour("grey") : nthColour(index) };
}

function drawThreshold({ limit, is_count, moment, seconds, lines }, index) {
  const card = document.getElementById("threshold-" + index);
  if (!hasSamples(lines[0]?.values)) {
    append(card, "p", "muted empty", "This report does not hold it over time");
    return;
  }
  const drawn = lines.filter((line) => hasSamples(line.values)).map((line) => lineOfGroup(line.group, line.values));
  drawn[0].bars = is_count;
  if (drawn.length === 1 && report.groups.length === 0) {
    drawn[0].stroke = nthColour(0);
  }
  if (is_count) {
    append(card.querySelector(".measured"), "small", "", `The bars count each ${brief(seconds[0])} s.`);
  }
  if (moment) {
    const button = append(card.querySelector(".breach"), "button", "", "Zoom in on it");
    button.addEventListener("click", () => zoomAround(moment));
  }
  // A count's limit is for the whole run, so only zero can be held against one bar.
  const marks = { limit: is_count && limit !== 0 ? null : limit, moment };
  plotOverTime(card, card.classList.contains("broken") ? 200 : 130, seconds, drawn, marks);
}

function drawStandard(title, unit, seconds, lines) {
  const card = append(document.getElementById("charts"), "div", "card");
  append(append(card, "h3", "", title), "small", "", unit);
  const drawn = lines.filter((line) => hasSamples(line.values));
  if (drawn.length === 0) {
    append(card, "p", "muted empty", "No samples in this run");
  } else {
    plotOverTime(card, 150, seconds, drawn, {});
  }
}

function showBots(series) {
  for (const [title, unit, labels] of CHARTS) {
    const lines = Object.keys(labels).map((name, i) => ({ label: labels[name], values: series[name], stroke: nthColour(i) }));
    drawStandard(title, unit, series.seconds, lines);
  }
}

function compareGroups() {
  for (const [title, unit, labels] of CHARTS) {
    const [[name, label], ...others] = Object.entries(labels);
    const lines = report.groups.map((group) => lineOfGroup(group.name, group.series[name]));
    drawStandard(title, others.length === 0 ? unit : `${unit}, ${label}`, report.groups[0].series.seconds, lines);
  }
}

function offerViews() {
  const views = [
    ["Groups side by side", compareGroups],
    ["All bots together", () => showBots(report.series)],
    ...report.groups.map((group) => ["Group " + group.name, () => showBots(group.series)]),
  ];
  const picker = document.getElementById("view");
  views.forEach(([label]) => append(picker, "option", "", label));
  picker.hidden = false;
  picker.addEventListener("change", () => {
    removeCharts(document.getElementById("charts"));
    views[picker.selectedIndex][1]();
  });
  compareGroups();
}

report.thresholds.forEach(drawThreshold);
if (report.groups.length > 0) {
  offerViews();
} else {
  showBots(report.series);
}
if (report.correction) {
  drawCorrection(report.correction);
}
