// The link and the switches. They show what the client says that it has, and not what was last clicked.

import { byId, element, setText } from "./dom.js";

const BEST_FIRST = ["none", "lan", "broadband", "wifi", "lte", "congested"];

export class Settings {
  #send;
  #text = byId("link").querySelector("input");
  #error = byId("link").querySelector("output");
  #presets = new Map();
  #switches = new Map();
  #link;

  constructor(send) {
    this.#send = send;
    byId("link").onsubmit = (event) => {
      event.preventDefault();
      send({ type: "link", text: this.#text.value });
    };
  }

  show({ link, first_link, presets, mechanisms }) {
    if (this.#link === undefined) this.#build({ [first_link]: "The link of --link", ...presets }, mechanisms);
    if (link !== this.#link) this.#text.value = presets[link] ?? link;
    this.#link = link;
    this.#presets.forEach((button, name) => (button.ariaPressed = name === link));
    for (const { name, on, lock, link: suited, help } of mechanisms) {
      const { row, box, note, button } = this.#switches.get(name);
      Object.assign(box, { checked: on === true, indeterminate: on === undefined, disabled: Boolean(lock) });
      setText(note, on === undefined ? "?" : "");
      row.title = on === undefined ? `Unknown. ${lock}` : (lock ?? help);
      Object.assign(button, { ariaPressed: suited === link, disabled: Boolean(lock) && on === false });
    }
  }

  answer(error) {
    setText(this.#error, error);
    if (!error) this.#text.blur();
  }

  #build(presets, mechanisms) {
    const place = (name) => (BEST_FIRST.includes(name) ? BEST_FIRST.indexOf(name) : BEST_FIRST.length);
    for (const text of Object.keys(presets).sort((a, b) => place(a) - place(b))) {
      const onclick = () => {
        this.#text.value = BEST_FIRST.includes(text) ? presets[text] : text;
        this.#send({ type: "link", text });
      };
      this.#presets.set(text, element("button", { value: text, title: presets[text], onclick }, text));
    }
    byId("presets").append(...this.#presets.values());
    for (const { name, link } of mechanisms) {
      const box = element("input", { type: "checkbox", name, onchange: () => this.#send({ type: "switch", name, on: box.checked }) });
      const note = element("span");
      const onclick = () => this.#send({ type: "link", text: link });
      const button = element("button", { title: `Sets your link to ${link}`, ariaLabel: `Set a link for ${name}`, onclick }, "try");
      const row = element("div", {}, element("label", {}, box, " ", name, note), button);
      for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, () => setText(byId("help"), row.title));
      this.#switches.set(name, { row, box, note, button });
      byId("mechanisms").append(row);
    }
    setText(byId("help"), "Press “try” for a link on which a switch matters, and then switch it off.");
  }
}
