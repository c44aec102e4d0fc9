// Draws the paths of one correction through the plane.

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
