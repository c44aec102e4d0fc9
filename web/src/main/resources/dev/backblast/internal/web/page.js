// @ts-check
// The ready page. It gets a ticket, and plays with the client of game.js. Its address may give `name`, `room` and `transport`.

import { Cockpit, part, sentence, showState, showStateOf } from "./cockpit.js";
import { setText, showFields } from "./dom.js";
import { TouchControls } from "./touch.js";

/** @import { Client, Options } from "./game.js" */
/** @import { Page } from "./core.js" */

const LONGEST_FRAME_MS = 250;
const TICKET_MS = 10000;

const wishes = new URLSearchParams(location.search);
const form = /** @type {HTMLFormElement} */ (part("join"));
const cockpit = new Cockpit({
  onCommand: ({ name, values }) => cockpit.answer(name, seat?.page.command(name, values) ?? "you are not in a game"),
  onLetGo: () => seat?.client.controls.release(),
});
const touch = new TouchControls(part("touch"), part("screen"), cockpit.hands);

/** @type {{ client: Client, page: Page } | undefined} */
let seat;
let joining = false;
let lastTime = 0;

/** @returns {Promise<void>} */
async function join() {
  if (joining) return;
  joining = true;
  const wished = String(wishes);
  showState("Connecting", "poor", "Connecting to the server…");
  const left = seat?.client.close();
  seat = undefined;
  try {
    const { connect } = await import("./game.js").catch(() => Promise.reject(new Error("game.js cannot be loaded; reload the page")));
    await left;
    const options = /** @type {Options} */ ({ transport: wishes.get("transport") ?? "auto" });
    const client = await connect(await fetchTicket(), options);
    seat = { client, page: Reflect.get(client, Symbol.for("backblast.page")).call(client) };
    Object.assign(globalThis, { client }); // For the console.
  } catch (error) {
    showState("Disconnected", "bad", sentence(/** @type {Error} */ (error).message), "Try again", join);
  }
  joining = false;
  if (String(wishes) !== wished) await join();
}

async function fetchTicket() {
  const url = new URL(form.action);
  for (const name of ["name", "room"]) url.searchParams.set(name, wishes.get(name) ?? "");
  const answer = await fetch(url, { signal: AbortSignal.timeout(TICKET_MS) }).catch(() => {
    throw new Error(`no ticket from ${url.host}: it does not answer, or takes no players from this page's origin`);
  });
  const text = (await answer.text()).trim();
  if (answer.ok) return text;
  const isPlain = answer.headers.get("content-type")?.startsWith("text/plain");
  throw new Error(`no ticket from ${url.host}: ${isPlain ? text.slice(0, 200) : `it answered HTTP ${answer.status}`}`);
}

/** @param {number} time */
function animate(time) {
  requestAnimationFrame(animate);
  const frameMs = time - lastTime;
  lastTime = time;
  if (!seat) return;
  const { client, page } = seat;
  const { keys, bearing = NaN } = cockpit.takeInput();
  if (frameMs > LONGEST_FRAME_MS) page.forgetCues();
  page.steer(keys, bearing, Math.min(frameMs, LONGEST_FRAME_MS) / 1000);
  client.update(time);
  const game = page.takeGame();
  if (game) {
    cockpit.enter(game);
    touch.layOut(game);
    document.title = game.game.name;
  }
  const frame = { ...page.frame(), silence_ms: client.stats.silence, silence_cause: "nothing arrives from the server" };
  cockpit.take(frame);
  cockpit.draw();
  showConnection(client, frame);
}

/**
 * @param {Client} client
 * @param {import("./cockpit.js").Frame} frame
 */
function showConnection({ stats, transport }, frame) {
  const { loss, mismatches, rollbacks } = stats;
  showStateOf(frame, join);
  setText(part("transport"), transport === "webtransport" ? "WebTransport" : "WebSocket");
  showFields(part("stats"), { loss: `${Math.round(100 * loss)}%`, mismatches, rollbacks });
}

for (const input of form.querySelectorAll("input")) input.value = wishes.get(input.name) ?? "";
form.onsubmit = (event) => {
  event.preventDefault();
  for (const { name, value } of form.querySelectorAll("input")) {
    if (value) wishes.set(name, value);
    else wishes.delete(name);
  }
  history.replaceState(null, "", `?${wishes}`);
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  document.body.classList.remove("with-panel");
  void join();
};
part("menu").onclick = () => document.body.classList.toggle("with-panel");
addEventListener("pagehide", () => void seat?.client.close());

if (location.protocol === "file:") {
  showState("Disconnected", "bad", "This page needs its server: backblast server --web HOST:PORT --web-root FOLDER --guests");
} else {
  void join();
  requestAnimationFrame(animate);
}
