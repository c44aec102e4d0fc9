// A form for each of the game's commands. The client checks the values, and answers in words.

import { element, setText, titleOf } from "./dom.js";
import { keyCap } from "./hud.js";

export class Commands {
  #forms = new Map(); // By the command's name.
  #keys;

  constructor(container, { game, keys }, send) {
    this.#keys = keys.filter(({ job }) => job === "command");
    for (const { name, fields } of game.commands) {
      const choices = fields.length === 1 ? choicesOf(fields[0]) : [];
      const inputs = choices.length > 0 ? [] : fields.map(inputFor);
      const caps = this.#keys.filter(({ label }) => label === name).map(({ key }) => keyCap(key));
      const error = element("output", { className: "bad" });
      const button = element(choices.length > 0 ? "span" : "button", {}, ...caps, titleOf(name));
      const labelled = inputs.map((input) => (input.type === "text" ? input : element("label", {}, input.placeholder, input)));
      const form = element("form", { noValidate: true }, button, ...choices, ...labelled, error);
      form.dataset.command = name;
      form.onsubmit = (event) => {
        event.preventDefault();
        const blank = inputs.length > 0 && inputs.every(({ value }) => value === "");
        const values = Object.fromEntries(inputs.map(({ value }, i) => [fields[i].name, value]));
        if (choices.length > 0) values[fields[0].name] = event.submitter.value;
        if (!blank) send({ type: "command", name, values });
        else if (document.activeElement === inputs[0]) inputs[0].blur();
        else inputs[0].focus();
      };
      this.#forms.set(name, { form, inputs, choices, error });
    }
    container.replaceChildren(...[...this.#forms.values()].map(({ form }) => form));
  }

  press(key) {
    for (const { label } of this.#keys.filter((binding) => binding.key === key)) {
      const { form, inputs, choices } = this.#forms.get(label);
      // Each press moves on to the next choice, and Enter takes it.
      if (choices.length > 0) choices[(choices.indexOf(document.activeElement) + 1) % choices.length].focus({ focusVisible: true });
      else if (inputs.length === 0) form.requestSubmit();
      inputs[0]?.focus();
      inputs[0]?.select();
    }
  }

  // What was sent gives the keys back to the game. What was refused stays, to be mended.
  answer(name, words) {
    const { inputs, choices, error } = this.#forms.get(name);
    setText(error, words);
    for (const input of words ? [] : [...inputs, ...choices]) {
      if (input.type === "text") input.value = "";
      input.blur();
    }
  }
}

const choicesOf = ({ words = [], min }) => words.map((word, i) => element("button", { value: min + i }, word));

function inputFor({ name, min, max, initial, text, words }) {
  const range = words?.map((word, i) => `${min + i} for ${word}`).join(", ") ?? `from ${min} to ${max}`;
  const title = text ? titleOf(name) : `${titleOf(name)}, ${range}`;
  const limits = text ? { type: "text", maxLength: max } : { type: "number", min, max, value: initial };
  return element("input", { ...limits, title, ariaLabel: title, placeholder: titleOf(name), autocomplete: "off" });
}
