// @ts-check
// What the arena's game.d.ts must refuse, beside what it must take. tsc fails on a line that is expected to and does not.

import { connect } from "./game.js";

// @ts-expect-error
const client = await connect("", { transport: "udp" });
const { controls, scene } = client;

controls.set("run", 1);
// @ts-expect-error
controls.set("rnu", 1);
// @ts-expect-error
controls.trigger("fier");
// @ts-expect-error
controls.send("chat");

scene.self.get("aim");
// @ts-expect-error
scene.self.get("respawn_ticks");
// @ts-expect-error
scene.entities("rocket")[0].get("aim");
// @ts-expect-error
scene.entities("roket");

client.on("event", ({ kind, values }) => kind === "explosion" && values.x);
// @ts-expect-error
client.on("event", ({ kind }) => kind === "explosoin");
