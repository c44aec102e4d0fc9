// Keeps every chart over time on the same stretch of the run, which a mouse or fingers can change.

const RUN_SECONDS = Math.max(1, report.series.seconds?.at(-1) ?? 0);
// Any closer, and no line would be left between the slots.
const LEAST_SECONDS = Math.min(RUN_SECONDS, 4 * (report.series.seconds?.[0] ?? 1));
// A shorter drag is a click or a tap.
const LEAST_DRAG_PIXELS = 12;

const shown = { from: 0, to: RUN_SECONDS };
const timeCharts = new Set();
const unzoom = document.getElementById("unzoom");
unzoom.addEventListener("click", () => zoom(0, RUN_SECONDS));

function zoom(from, to) {
  const span = Math.min(RUN_SECONDS, Math.max(LEAST_SECONDS, to - from));
  shown.from = Math.max(0, Math.min(RUN_SECONDS - span, (from + to - span) / 2));
  shown.to = shown.from + span;
  unzoom.hidden = span === RUN_SECONDS;
  unzoom.textContent = `${clock(Math.floor(shown.from))}–${clock(shown.to)} · Show the whole run`;
  for (const chart of timeCharts) {
    chart.setSelect({ width: 0, height: 0 }, false);
    chart.setScale("x", { min: shown.from, max: shown.to });
  }
}

function zoomAround({ from_seconds, to_seconds }) {
  const margin = Math.max(LEAST_SECONDS, to_seconds - from_seconds);
  zoom(from_seconds - margin, to_seconds + margin);
}

function zoomToSelection(chart) {
  const { left, width } = chart.select;
  if (width >= LEAST_DRAG_PIXELS) {
    zoom(chart.posToVal(left, "x"), chart.posToVal(left + width, "x"));
  } else {
    timeCharts.forEach((each) => each.setSelect({ width: 0, height: 0 }, false));
  }
}

function zoomWithOthers(chart) {
  timeCharts.add(chart);
  chart.over.addEventListener("dblclick", () => zoom(0, RUN_SECONDS));
  followFingers(chart);
}

function removeCharts(parent) {
  for (const chart of [...timeCharts].filter((each) => parent.contains(each.root))) {
    timeCharts.delete(chart);
    chart.destroy();
  }
  parent.replaceChildren();
}

// uPlot knows only the mouse. One finger selects as a mouse does, and two keep hold of the times that they came down on.
function followFingers(chart) {
  const fingers = new Map();
  let pinched = false;
  const pixel = (event) => Math.max(0, Math.min(chart.over.clientWidth, event.clientX - chart.over.getBoundingClientRect().left));
  const on = (type, handle) => chart.over.addEventListener(type, (event) => event.pointerType === "touch" && handle(event));

  on("pointerdown", (event) => {
    const x = pixel(event);
    fingers.set(event.pointerId, { downX: x, x, seconds: chart.posToVal(x, "x") });
    pinched = fingers.size > 1;
    chart.setCursor({ left: x, top: 0 });
  });
  on("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) {
      return;
    }
    finger.x = pixel(event);
    const [a, b] = fingers.values();
    if (b && Math.abs(a.x - b.x) >= LEAST_DRAG_PIXELS) {
      const secondsPerPixel = Math.abs((a.seconds - b.seconds) / (a.x - b.x));
      const from = a.seconds - a.x * secondsPerPixel;
      zoom(from, from + chart.over.clientWidth * secondsPerPixel);
    } else if (!pinched) {
      const selection = { left: Math.min(a.downX, a.x), width: Math.abs(a.x - a.downX), top: 0, height: chart.over.clientHeight };
      chart.setSelect(selection, false);
    }
  });
  on("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (!pinched) {
      zoomToSelection(chart);
    }
  });
  // The browser took the finger to scroll the page.
  on("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    chart.setSelect({ width: 0, height: 0 }, false);
  });
}

