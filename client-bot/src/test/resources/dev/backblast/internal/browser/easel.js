// Hands the shared modules to RendererTest, which draws what it likes with them.

import { embeddedData } from "./dom.js";
import { entityOf } from "./entities.js";
import { Scoreboard } from "./scoreboard.js";
import { Stage } from "./stage.js";

const data = embeddedData();
const canvas = document.querySelector("canvas");
const stage = new Stage(canvas, data.game, { explorable: true, onPick: (id) => (window.picked = id) });
Object.assign(window, { data, canvas, stage, entityOf, Scoreboard, picture: {} });

(function animate() {
  stage.draw(window.picture);
  requestAnimationFrame(animate);
})();
