// @ts-check
// Lets thumbs press a game's keys: a stick for those of the four directions, and a button for each of the rest. A finger on
// the stage is the mouse, with its button down.

import { element, titleOf } from "./dom.js";

/** @import { Binding, GameMessage } from "./cockpit.js" */
/** @import { Hands } from "./hands.js" */

const DIRECTIONS = [
  { keys: ["A", "Left"], x: -1, y: 0 },
  { keys: ["D", "Right"], x: 1, y: 0 },
  { keys: ["W", "Up"], x: 0, y: -1 },
  { keys: ["S", "Down"], x: 0, y: 1 },
];
const SECOND_KEYS = ["Left", "Right", "Up", "Down", "Mouse2"];
const LIFTS = /** @type {const} */ (["pointerup", "pointercancel"]);
const DEAD_ZONE = 0.35; // As a share of the stick's reach.

export class TouchControls {
  #container;
  #hands;
  #aims = false;

  /**
   * @param {HTMLElement} container
   * @param {HTMLElement} screen
   * @param {Hands} hands
   */
  constructor(container, screen, hands) {
    this.#container = container;
    this.#hands = hands;
    this.#follow(screen, (finger) => {
      if (finger.pointerType === "mouse") return undefined;
      document.body.classList.add("touched");
      if (!this.#aims) return undefined;
      hands.mouse = finger;
      return ["Mouse1"];
    });
  }

  /** @param {GameMessage} game */
  layOut({ keys, aim, spectating }) {
    const held = spectating ? [] : keys.filter(({ job }) => job !== "command");
    const steers = (/** @type {string} */ key) => held.some((each) => each.key === key && each.job !== "trigger");
    const directions = DIRECTIONS.map(({ keys, x, y }) => ({ key: keys.find(steers) ?? "", x, y })).filter(({ key }) => key);
    const taken = [...directions.map(({ key }) => key), ...(aim ? ["Mouse1"] : [])];
    const isSpare = (/** @type {Binding} */ { key, label }) =>
      SECOND_KEYS.includes(key) && held.some((other) => other.label === label && !SECOND_KEYS.includes(other.key));
    const rest = held.filter((binding) => !taken.includes(binding.key) && !isSpare(binding));
    this.#aims = Boolean(aim) && !spectating;
    this.#container.replaceChildren(
      ...(directions.length > 0 ? [this.#stick(directions)] : []),
      element("div", { id: "buttons" }, ...rest.map((binding) => this.#button(binding, rest))),
    );
  }

  /** @param {{ key: string, x: number, y: number }[]} directions */
  #stick(directions) {
    const knob = element("i");
    const stick = element("div", { id: "stick", ariaLabel: "Move" }, knob);
    const push = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top, width } = stick.getBoundingClientRect();
      const [x, y] = [clientX - left, clientY - top].map((pixels) => (2 * pixels) / width - 1);
      const reach = Math.max(1, Math.hypot(x, y));
      knob.style.translate = `${(100 * x) / reach}% ${(100 * y) / reach}%`;
      return directions.filter((way) => (way.x * x + way.y * y) / reach > DEAD_ZONE).map(({ key }) => key);
    };
    this.#follow(stick, push, () => (knob.style.translate = ""));
    return stick;
  }

  /**
   * @param {Binding} binding
   * @param {Binding[]} all
   */
  #button({ key, label }, all) {
    const twins = all.filter((each) => each.label === label).length > 1;
    const button = element("button", { type: "button", tabIndex: -1, value: key }, titleOf(label), twins ? ` ${key}` : "");
    this.#follow(button, () => [key]);
    return button;
  }

  /**
   * Holds down the keys that the newest finger on an element asks for, until it lifts.
   *
   * @param {HTMLElement} target
   * @param {(finger: PointerEvent) => string[] | undefined} keysOf gives none for a pointer that it leaves alone
   * @param {() => void} onLift
   */
  #follow(target, keysOf, onLift = () => {}) {
    /** @type {number | undefined} */
    let finger;
    /** @type {string[]} */
    let down = [];
    const hold = (/** @type {string[]} */ keys) => {
      for (const key of down) if (!keys.includes(key)) this.#hands.setDown(key, false);
      for (const key of keys) if (!down.includes(key)) this.#hands.setDown(key, true);
      down = keys;
      target.classList.toggle("down", keys.length > 0);
    };
    const lift = (/** @type {PointerEvent} */ { pointerId }) => {
      if (pointerId !== finger) return;
      for (const type of LIFTS) removeEventListener(type, lift);
      finger = undefined;
      hold([]);
      onLift();
    };
    target.addEventListener("pointerdown", (event) => {
      const keys = keysOf(event);
      if (!keys) return;
      event.preventDefault(); // Or the browser would follow it with a mouse's events.
      finger = event.pointerId;
      target.setPointerCapture(finger);
      hold(keys);
      for (const type of LIFTS) addEventListener(type, lift); // The element may be gone by then.
    });
    target.addEventListener("pointermove", (event) => event.pointerId === finger && hold(keysOf(event) ?? []));
    target.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
