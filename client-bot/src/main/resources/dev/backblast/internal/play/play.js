// The page of `play`. Each animation frame asks the client for one turn of its loop, and draws the turn before.
// PageRequest and PageDialogue list the messages.

import { Cockpit, showState, showStateOf } from "./cockpit.js";
import { Settings } from "./settings.js";

const MAX_FRAMES_AWAITED = 3;

const socket = new WebSocket(`ws://${location.host}/socket`);
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

const settings = new Settings(send);
const cockpit = new Cockpit({ onCommand: send, onLetGo: () => send({ type: "release" }) });

let framesAwaited = 0;
let replaced = false;

const handlers = {
  settings: (message) => settings.show(message),

  game: (message) => cockpit.enter(message),

  frame(frame) {
    framesAwaited--;
    showStateOf(frame, () => send({ type: "join" }));
    cockpit.take(frame);
  },

  answer({ form, error = "" }) {
    if (form === "link") settings.answer(error);
    else cockpit.answer(form.replace("command:", ""), error);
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
  for (const control of document.querySelectorAll("footer :is(button, input), .panel section :is(button, input)")) control.disabled = true;
  document.body.classList.add("stopped");
  if (replaced) showState("Paused", "poor", "Another tab has taken over this player.", "Play here", reload);
  else showState("Stopped", "bad", "The play command has stopped, or has dropped this page.", "Try again", reload);
};

socket.onopen = () => requestAnimationFrame(animate);

function animate(time) {
  if (socket.readyState !== WebSocket.OPEN) return;
  requestAnimationFrame(animate);
  if (framesAwaited < MAX_FRAMES_AWAITED) {
    framesAwaited++;
    send({ type: "frame", time, ...cockpit.takeInput() });
  }
  cockpit.draw();
}
