// Asks the server for the chosen room, again and again. It asks only when it has the last answer, so a slow viewer
// gets fewer samples and costs the server less.

import { Playback } from "./playback.js";
import { Scoreboard } from "./scoreboard.js";
import { Stage } from "./stage.js";

const TABLE_PERIOD_SECONDS = 0.5;
const PAUSE_MS = 10;
const RETRY_MS = 1000;
const TIMEOUT_MS = 5000;

// Each with the values from which it shows as poor and as bad.
const LINK_COLUMNS = [
  { title: "RTT", value: (player) => player.rtt_ms, text: (ms) => `${ms.toFixed(0)} ms`, poor: 150, bad: 250 },
  { title: "Loss", value: (player) => player.loss_pct, text: (pct) => `${pct.toFixed(1)}%`, poor: 5, bad: 10 },
  { title: "Buffer", value: (player) => player.buffer_ms, text: (ms) => `${ms.toFixed(0)} ms`, poor: 60, bad: 120 },
];

const [picker, status, notice] = ["rooms", "status", "notice"].map((id) => document.getElementById(id));
const canvas = document.querySelector("canvas");
const seconds = () => performance.now() / 1000;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let wanted = new URLSearchParams(location.hash.slice(1)).get("room") ?? "";
let scene = null;

async function get(path) {
  // Built from the origin, since fetch refuses a URL that still holds a password.
  const url = new URL(path, location.origin + location.pathname);
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function watch() {
  let game = await get("live/game");
  let mode = "";
  document.getElementById("game").textContent = `${game.name} · ${game.tick_rate} ticks/s`;
  for (let tablesShown = -Infinity; ; await sleep(document.hidden ? RETRY_MS : PAUSE_MS)) {
    const asked = wanted || (scene?.name ?? "");
    const { rooms, room } = await get(`live/room?${new URLSearchParams({ name: asked })}`);
    if (room && room.mode !== mode) {
      mode = room.mode;
      game = await get(`live/game?${new URLSearchParams({ mode })}`);
      scene = null;
    }
    if (!scene || scene.name !== room?.name) {
      scene = { name: room?.name, stage: new Stage(canvas, game), playback: new Playback(game) };
      scene.board = new Scoreboard(document.getElementById("players"), game, { columns: LINK_COLUMNS });
      tablesShown = -Infinity;
    }
    const players = room?.players ?? [];
    scene.names = new Map(players.map((player) => [player.entity, player.name]));
    if (room) scene.playback.add(room, seconds());
    if (seconds() - tablesShown >= TABLE_PERIOD_SECONDS) {
      tablesShown = seconds();
      showRooms(rooms);
      scene.board.show(players);
    }
  }
}

function showRooms(rooms) {
  const total = rooms.reduce((sum, room) => sum + room.players, 0);
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  status.className = "status good";
  status.textContent = `${count(total, "player")} in ${count(rooms.length, "room")}`;
  notice.textContent = rooms.length ? "" : "Nobody is playing. A room opens when a player joins.";
  // Options are changed in place, so that an open list stays open.
  picker.length = rooms.length;
  rooms.forEach(({ name, players }, i) => {
    const text = `${name} (${players})`;
    if (picker[i].textContent !== text) Object.assign(picker[i], { value: name, textContent: text });
  });
  if (picker.value !== scene.name) picker.value = scene.name;
}

function animate() {
  requestAnimationFrame(animate);
  const named = (entity) => ({ ...entity, name: scene.names.get(entity.id) });
  scene?.stage.draw({ entities: scene.playback.entitiesAt(seconds()).map(named) });
}

picker.addEventListener("change", () => {
  wanted = picker.value;
  history.replaceState(null, "", `#${new URLSearchParams({ room: wanted })}`);
});

animate();
for (; ; await sleep(RETRY_MS)) {
  await watch().catch((error) => {
    scene = null;
    status.className = "status bad";
    status.textContent = "Reconnecting";
    notice.textContent = `No answer from the server: ${error.message}`;
  });
}
