// The keys and mouse buttons that are down, by the names of PlayHints. A key goes by its place on the keyboard.

const BUTTONS = { 0: "Mouse1", 2: "Mouse2" };
const TYPED_IN = "input:not([type=checkbox])";

const nameOf = ({ code }) => code.replace(/^(Key|Digit|Arrow|Numpad)/, "").replace(/^Shift.*/, "Shift");

export class Hands {
  mouse; // Its last event.
  #bound = new Set();
  #down = new Set(); // In the order of pressing.
  #tapped = new Set(); // Pressed since the last frame, so that even the shortest press counts.
  #onPress;
  #onLetGo;

  constructor(screen, { onPress, onLetGo }) {
    this.#onPress = onPress;
    this.#onLetGo = onLetGo;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#down.delete(nameOf(event)));
    addEventListener("mouseup", ({ button }) => this.#down.delete(BUTTONS[button]));
    addEventListener("mousemove", (event) => (event.target === screen || this.#down.size > 0) && (this.mouse = event));
    screen.addEventListener("contextmenu", (event) => event.preventDefault());
    screen.addEventListener("mousedown", (event) => {
      event.preventDefault(); // Or a drag would select text.
      document.activeElement.blur();
      this.mouse = event;
      this.#press(BUTTONS[event.button]);
    });

    // After each of these, the page might never hear that a key came up.
    addEventListener("blur", () => this.#letGo());
    addEventListener("contextmenu", (event) => event.defaultPrevented || this.#letGo());
    document.addEventListener("visibilitychange", () => this.#letGo());

    addEventListener("focusin", ({ target }) => target.matches?.(TYPED_IN) && this.#letGo());
    // A control that the mouse has used must not keep the focus, or Space would work it again.
    addEventListener("click", () => document.activeElement.matches(":focus-visible") || document.activeElement.blur());
  }

  listenFor(keys) {
    this.#bound = new Set(keys);
  }

  setDown(key, down) {
    if (down) this.#press(key);
    else this.#down.delete(key);
  }

  isDown(key) {
    return this.#down.has(key);
  }

  // The keys for one frame.
  takeKeys() {
    const keys = [...new Set([...this.#down, ...this.#tapped])];
    this.#tapped.clear();
    return keys;
  }

  #keyDown(event) {
    const key = nameOf(event);
    const { target, ctrlKey, altKey, metaKey } = event;
    const worksControl = target.matches("button, input") && (key === "Space" || key === "Enter");
    if (key === "Escape") document.activeElement.blur();
    if (metaKey) this.#letGo(); // macOS reports no release while it is down.
    if (ctrlKey || altKey || metaKey || worksControl || target.matches(TYPED_IN) || !this.#bound.has(key)) return;
    event.preventDefault();
    if (!event.repeat) this.#press(key);
  }

  #press(key) {
    if (!this.#bound.has(key)) return;
    this.#down.add(key);
    this.#tapped.add(key);
    this.#onPress(key);
  }

  #letGo() {
    this.#down.clear();
    this.#tapped.clear();
    this.#onLetGo();
  }
}
