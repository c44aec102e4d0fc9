// A form for each of the game's commands. The client checks the values, and answers in words.

import { element, setText, titleOf } from "./dom.js";
import { keyCap } from "./hud.js";

export class Commands {
  #forms = new Map(); // By the command's name.
  #keys;

  constructor(container, { game, keys }, send) {
    this.#keys = keys.filter(({ job }) => job === "command");
    for (const { name, fields } of game.commands) {
      const inputs = fields.map(inputFor);
      const caps = this.#keys.filter(({ label }) => label === name).map(({ key }) => keyCap(key));
      const error = element("output", { className: "bad" });
      const button = element("button", {}, ...caps, titleOf(name));
      const labelled = inputs.map((input) => (input.type === "text" ? input : element("label", {}, input.placeholder, input)));
      const form = element("form", { noValidate: true }, button, ...labelled, error);
      form.dataset.command = name;
      form.onsubmit = (event) => {
        event.preventDefault();
        const blank = inputs.length > 0 && inputs.every(({ value }) => value === "");
        const values = Object.fromEntries(inputs.map(({ value }, i) => [fields[i].name, value]));
        if (!blank) send({ type: "command", name, values });
        else if (document.activeElement === inputs[0]) inputs[0].blur();
        else inputs[0].focus();
      };
      this.#forms.set(name, { form, inputs, error });
    }
    container.replaceChildren(...[...this.#forms.values()].map(({ form }) => form));
  }

  press(key) {
    for (const { label } of this.#keys.filter((binding) => binding.key === key)) {
      const { form, inputs } = this.#forms.get(label);
      if (inputs.length === 0) form.requestSubmit();
      inputs[0]?.focus();
      inputs[0]?.select();
    }
  }

  // What was sent gives the keys back to the game. What was refused stays, to be mended.
  answer(name, words) {
    const { inputs, error } = this.#forms.get(name);
    setText(error, words);
    for (const input of words ? [] : inputs) {
      if (input.type === "text") input.value = "";
      input.blur();
    }
  }
}

function inputFor({ name, min, max, initial, text }) {
  const title = text ? titleOf(name) : `${titleOf(name)}, from ${min} to ${max}`;
  const limits = text ? { type: "text", maxLength: max } : { type: "number", min, max, value: initial };
  return element("input", { ...limits, title, ariaLabel: title, placeholder: titleOf(name), autocomplete: "off" });
}
