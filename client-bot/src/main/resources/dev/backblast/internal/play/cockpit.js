// @ts-check
// What a player sees and touches. The page of `play` and the ready page of `web` share it, and differ in where their client
// runs. FrameJson writes the messages.

import { Commands } from "./commands.js";
import { byId, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { Hands } from "./hands.js";
import { Hud } from "./hud.js";
import { Picture } from "./picture.js";

/**
 * @typedef {{ key: string, label: string, job: "hold" | "turn" | "trigger" | "command" }} Binding
 * @typedef {{ game: any, room: string, spectating: boolean, keys: Binding[], aim: string | undefined }} GameMessage
 * @typedef {{ state: "connecting" | "playing" | "ended", progress: number, reason: string, silence_ms: number,
 *   silence_cause?: string, warning?: string, entities?: object[] }} Frame
 * @typedef {{ type: "command", name: string, values: Record<string, string> }} Command
 */

const SILENCE_MS = 1000;

/** An element that the page is known to have. */
export const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

export class Cockpit {
  #graph = new Graph(part("graph"));
  /** @type {{ picture: Picture, hud: Hud, commands: Commands } | undefined} */
  #room;
  #onCommand;

  /** @param {{ onCommand: (command: Command) => void, onLetGo: () => void }} client */
  constructor({ onCommand, onLetGo }) {
    this.#onCommand = onCommand;
    const onPress = (/** @type {string} */ key) => {
      this.#room?.commands.press(key);
      this.#room?.picture.press(key);
    };
    this.hands = new Hands(part("screen"), { onPress, onLetGo });
  }

  /** @param {GameMessage} message */
  enter(message) {
    this.#room?.picture.close();
    this.#room = {
      picture: new Picture(part("screen"), message),
      hud: new Hud(message),
      commands: new Commands(part("commands"), message, this.#onCommand),
    };
    this.hands.listenFor(message.keys.map(({ key }) => key));
  }

  /** @returns {{ keys: string[], bearing: number | undefined }} */
  takeInput() {
    return { keys: this.hands.takeKeys(), bearing: this.#room?.picture.bearingOf(this.hands.mouse) };
  }

  /** @param {Frame} frame */
  take(frame) {
    this.#graph.take(frame);
    if (!frame.entities) return;
    this.#room?.picture.take(frame);
    this.#room?.hud.take(frame);
  }

  /**
   * @param {string} command
   * @param {string} error empty if it was sent
   */
  answer(command, error) {
    this.#room?.commands.answer(command, error);
  }

  draw() {
    this.#room?.picture.draw(/** @type {HTMLInputElement} */ (part("overlay")).checked);
    this.#room?.hud.draw(this.hands);
  }
}

/**
 * @param {Frame} frame
 * @param {() => void} joinAgain
 */
export function showStateOf({ state, progress, reason, silence_ms, silence_cause = "", warning }, joinAgain) {
  if (state === "playing" && silence_ms > SILENCE_MS) showState(`No packets for ${Math.floor(silence_ms / 1000)} s`, "bad", sentence(silence_cause));
  else if (state === "playing") showState(warning || "Playing", warning ? "poor" : "good");
  else if (state === "connecting" && progress > 0) showState("Loading", "poor", `Loading the game… ${Math.floor(100 * progress)}%`);
  else if (state === "connecting") showState("Connecting", "poor", "Connecting to the server…");
  else showState("Disconnected", "bad", sentence(reason), "Join again", joinAgain);
}

/**
 * @param {string} status
 * @param {"good" | "poor" | "bad"} mood
 * @param {string} notice over the stage
 * @param {string} offer on its button
 * @param {(() => void) | null} accept
 */
export function showState(status, mood, notice = "", offer = "", accept = null) {
  const [words, button] = /** @type {HTMLElement[]} */ ([...part("notice").children]);
  setText(part("status"), status);
  part("status").className = `status ${mood}`;
  part("notice").hidden = !notice;
  setText(words, notice);
  setText(button, offer);
  button.hidden = !offer;
  button.onclick = accept;
}

/** @param {string} words */
export const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1) + (/^$|[.!?]$/.test(words) ? "" : ".");
