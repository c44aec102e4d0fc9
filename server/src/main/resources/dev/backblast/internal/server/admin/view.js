// Asks the server for the chosen room, again and again, and says what state the server is in. It asks only when it has
// the last answer, so a slow viewer gets fewer samples and costs the server less.

import { byId, setText } from "./dom.js";
import { Feed, Outage } from "./feed.js";
import { showRooms, wantedRoom } from "./picker.js";
import { RoomWatch } from "./watch.js";

const PAUSE_MS = 10;
const IDLE_PAUSE_MS = 250;
const RETRY_MS = 1000;
const LATE_MS = 1500;

const [title, status, notice] = ["game", "status", "notice"].map(byId);
const seconds = () => performance.now() / 1000;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const feed = new Feed();
let shown; // { identity, name, watch }, while the server answers. The last two are there only with a room.
let lastWatched;

async function refresh() {
  const wanted = wantedRoom();
  const sample = await feed.sample(wanted || (shown?.name ?? ""));
  if (wanted !== wantedRoom()) return;
  // Asked for a room that it does not have, the server answers with its oldest.
  const room = !wanted || sample.room?.name === wanted ? sample.room : undefined;
  const identity = JSON.stringify([sample.started, room?.name, room?.mode]);
  if (shown?.identity !== identity) {
    const game = await feed.game(room?.mode ?? "");
    closeRoom();
    shown = { identity, name: room?.name, watch: room && new RoomWatch(game) };
    setText(title, [game.name, room?.mode, `${game.tick_rate} ticks/s`].filter(Boolean).join(" · "));
  }
  shown.watch?.add(room, seconds());
  lastWatched = room?.name ?? lastWatched;
  showRooms(sample.rooms, room?.name);
  const players = sample.rooms.reduce((sum, { players }) => sum + players, 0);
  const load = `${count(players, "player")} in ${count(sample.rooms.length, "room")}`;
  const absence = room ? "" : whyNoRoom(wanted, sample);
  if (sample.draining) say("poor", `Draining, closed to newcomers: ${load}`, absence);
  else say("good", load, absence);
}

function whyNoRoom(wanted, { rooms, draining }) {
  const advice = rooms.length ? "Choose another from the list." : "Nobody is playing.";
  if (!wanted) return draining ? advice : `${advice} A room opens when a player joins.`;
  return `${wanted === lastWatched ? `The room “${wanted}” has closed` : `No room is named “${wanted}”`}. ${advice}`;
}

function say(tone, state, explanation, late = false) {
  status.className = `status ${tone}`;
  setText(status, state);
  setText(notice, explanation);
  document.body.classList.toggle("late", late);
}

function sayLate() {
  if (shown) say("poor", "Waiting", "The server is slow to answer, so this is not live.", true);
}

function closeRoom() {
  shown?.watch?.close();
  shown = undefined;
}

function animate() {
  requestAnimationFrame(animate);
  shown?.watch?.draw(seconds());
}

animate();
for (;;) {
  const lateness = setTimeout(sayLate, LATE_MS);
  try {
    await refresh();
  } catch (error) {
    if (!(error instanceof Outage)) reportError(error);
    closeRoom();
    showRooms([]);
    if (error instanceof Outage) say("bad", error.status, error.message);
    else say("bad", "Not live", "This page cannot read the server's answer. If the server was upgraded, reload it.");
  }
  clearTimeout(lateness);
  await sleep(document.hidden || !shown ? RETRY_MS : shown.watch ? PAUSE_MS : IDLE_PAUSE_MS);
}
