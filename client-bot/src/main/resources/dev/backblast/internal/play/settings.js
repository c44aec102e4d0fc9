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
    for (const { name, on } of mechanisms) this.#switches.get(name).checked = on;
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
    for (const { name, help, lock } of mechanisms) {
      const box = element("input", { type: "checkbox", name, disabled: Boolean(lock) });
      const explain = () => setText(byId("help"), help);
      box.onfocus = explain;
      box.onchange = () => this.#send({ type: "switch", name, on: box.checked });
      this.#switches.set(name, box);
      byId("mechanisms").append(element("label", { title: lock ?? help, onpointerenter: explain }, box, " ", name));
      if (lock) setText(byId("lock"), lock);
    }
    setText(byId("help"), "The worse the link, the more each of these matters.");
  }
}
