// The page of `play`. Each animation frame asks the client for one turn of its loop, and draws the turn before.
// PageRequest and PageDialogue list the messages.

import { Commands } from "./commands.js";
import { byId, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { Hands } from "./hands.js";
import { Hud } from "./hud.js";
import { Picture } from "./picture.js";
import { Settings } from "./settings.js";

const MAX_FRAMES_AWAITED = 3;

const socket = new WebSocket(`ws://${location.host}/socket`);
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

const settings = new Settings(send);
const graph = new Graph(byId("graph"));
const hands = new Hands(byId("screen"), {
  onPress(key) {
    room?.commands.press(key);
    room?.picture.press(key);
  },
  onLetGo: () => send({ type: "release" }),
});

let room; // The parts of the page that are made for a game.
let framesAwaited = 0;
let replaced = false;

const handlers = {
  settings: (message) => settings.show(message),

  game(message) {
    room?.picture.close();
    room = {
      picture: new Picture(byId("screen"), message),
      hud: new Hud(message),
      commands: new Commands(byId("commands"), message, send),
    };
    hands.listenFor(message.keys.map(({ key }) => key));
  },

  frame(frame) {
    framesAwaited--;
    if (frame.state === "playing") showState("Playing", "good");
    else if (frame.state === "connecting") showState("Connecting", "poor", "Connecting to the server…");
    else showState("Disconnected", "bad", sentence(frame.reason), "Join again", () => send({ type: "join" }));
    if (frame.entities) {
      room.picture.take(frame);
      room.hud.take(frame);
      if (frame.state === "playing") graph.take(frame);
    }
  },

  answer({ form, error = "" }) {
    if (form === "link") settings.answer(error);
    else room?.commands.answer(form.replace("command:", ""), error);
  },

  replaced() {
    replaced = true;
    socket.close();
  },
};

socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  handlers[message.type](message);
};

socket.onclose = () => {
  const reload = () => location.reload();
  if (replaced) showState("Paused", "poor", "Another tab has taken over this player.", "Play here", reload);
  else showState("Stopped", "bad", "The play command has stopped, or has dropped this page.", "Try again", reload);
};

socket.onopen = () => requestAnimationFrame(animate);

function animate(time) {
  if (socket.readyState !== WebSocket.OPEN) return;
  requestAnimationFrame(animate);
  if (framesAwaited < MAX_FRAMES_AWAITED) {
    framesAwaited++;
    send({ type: "frame", time, keys: hands.takeKeys(), bearing: room?.picture.bearingOf(hands.mouse) });
  }
  room?.picture.draw(byId("overlay").checked);
  room?.hud.draw(hands);
}

function showState(status, mood, notice = "", offer = "", accept) {
  const [words, button] = byId("notice").children;
  setText(byId("status"), status);
  byId("status").className = `status ${mood}`;
  byId("notice").hidden = !notice;
  setText(words, notice);
  setText(button, offer);
  button.hidden = !offer;
  button.onclick = accept;
}

const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1) + (/[.!?]$/.test(words) ? "" : ".");
