// @ts-check
// The arena with a renderer of its own. Copy this file and sample.html into the folder that `backblast web` wrote.

import { connect } from "./game.js";

const UNITS_PER_PIXEL = 60;

const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const ticket = await fetch("/ticket?name=Ada").then((answer) => answer.json());
const client = await connect(ticket).catch((error) => {
  status.textContent = error.message;
  throw error;
});
const { controls, scene } = client;

const down = new Set();
addEventListener("keydown", ({ code }) => down.add(code));
addEventListener("keyup", ({ code }) => down.delete(code));
addEventListener("pointerdown", () => down.add("Pointer"));
addEventListener("pointerup", () => down.delete("Pointer"));
addEventListener("blur", () => down.clear());
addEventListener("pagehide", () => client.close());
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  const turns = Math.atan2(canvas.height / 2 - offsetY, offsetX - canvas.width / 2) / (2 * Math.PI);
  controls.set("aim", 1024 * turns);
});

/** @param {number} time */
function frame(time) {
  if (client.update(time) === "ended") {
    status.textContent = client.endReason;
    return;
  }
  requestAnimationFrame(frame);
  controls.set("run", Number(down.has("KeyD")) - Number(down.has("KeyA")));
  controls.set("jump", down.has("KeyW"));
  controls.set("jet", down.has("Space"));
  if (down.has("Pointer")) controls.trigger("fire");
  if (client.game) draw(client.game);
}

/** @param {import("./game.js").Game} game */
function draw({ scenery, kinds }) {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const wall of scenery) box(wall, wall, "gray");
  for (const rocket of scene.entities("rocket")) box(rocket, kinds.rocket, "orange");
  for (const other of scene.others) if (other.alive) box(other, kinds.player, "crimson");
  box(scene.self, kinds.player, "royalblue");
  status.textContent = `Health ${scene.self.get("health")}, ${Math.round(client.stats.roundTrip)} ms over ${client.transport}`;
}

/**
 * The own player stays in the middle.
 *
 * @param {{ x: number, y: number }} centre
 * @param {import("./game.js").Shape} shape
 * @param {string} colour
 */
function box({ x, y }, { width, height }, colour) {
  const left = canvas.width / 2 + (x - width / 2 - scene.self.x) / UNITS_PER_PIXEL;
  const top = canvas.height / 2 - (y + height / 2 - scene.self.y) / UNITS_PER_PIXEL;
  pen.fillStyle = colour;
  pen.fillRect(left, top, width / UNITS_PER_PIXEL, height / UNITS_PER_PIXEL);
}

requestAnimationFrame(frame);
