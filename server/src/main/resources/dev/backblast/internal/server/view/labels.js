// The text on the stage. Labels never cover each other: in a crowd, the later ones are left out, unless they
// are urgent and so move to the nearest free line.

const FONT = "11px system-ui, sans-serif";
const LINE_PIXELS = 13;
const HALO = "#0b0f17";
const KEPT_AT_EACH_END = 9;
const URGENT_LINES = [0, -1, -2, -3, 1, 2, 3, 4];
const MIN_LABELS = 12;
const SQUARE_PIXELS_PER_LABEL = 16_000;
const MAX_REMEMBERED = 2048;

const graphemes = new Intl.Segmenter();

export class Labels {
  #context;
  #remembered = new Map();

  constructor(context) {
    this.#context = context;
  }

  // Each label is { text, x, y, colour, opacity?, whole?, urgent? }, with the middle of its baseline in pixels. Long ones lose
  // their middle, unless they are `whole` or two would then read alike.
  draw(labels, width, height) {
    const context = this.#context;
    Object.assign(context, { font: FONT, textAlign: "center", lineWidth: 3, strokeStyle: HALO });
    const meaningOf = new Map();
    for (const { text } of labels) {
      const { short } = this.#measure(text);
      meaningOf.set(short, (meaningOf.get(short) ?? text) === text ? text : false);
    }
    const placed = [];
    const most = Math.max(MIN_LABELS, (width * height) / SQUARE_PIXELS_PER_LABEL);
    for (const label of labels) {
      if (placed.length >= most && !label.urgent) continue;
      if (label.x < 0 || label.x > width || label.y < -LINE_PIXELS || label.y > height + LINE_PIXELS) continue;
      const { short } = this.#measure(label.text);
      const text = label.whole || !meaningOf.get(short) ? label.text : short;
      const half = Math.min(this.#measure(text).pixels + 4, width) / 2;
      const x = Math.min(width - half, Math.max(half, label.x));
      const beside = placed.filter((other) => Math.abs(other.x - x) < other.half + half);
      const lines = (label.urgent ? URGENT_LINES : [0]).map((line) => Math.min(height - 3, Math.max(LINE_PIXELS, label.y + line * LINE_PIXELS)));
      const clashAt = (line) => beside.filter((other) => Math.abs(other.y - line) < LINE_PIXELS);
      const y = lines.find((line) => clashAt(line).length === 0);
      if (y === undefined || lines.flatMap(clashAt).some((other) => other.text === text)) continue;
      placed.push({ x, y, half, text });
      context.globalAlpha = label.opacity ?? 1;
      context.fillStyle = label.colour;
      context.strokeText(text, x, y, width);
      context.fillText(text, x, y, width);
    }
  }

  #measure(text) {
    if (!this.#remembered.has(text)) {
      if (this.#remembered.size === MAX_REMEMBERED) this.#remembered.clear();
      const letters = Array.from(graphemes.segment(text), ({ segment }) => segment);
      if (letters.length > 2 * KEPT_AT_EACH_END + 1) {
        letters.splice(KEPT_AT_EACH_END, letters.length - 2 * KEPT_AT_EACH_END, "…");
      }
      this.#remembered.set(text, { short: letters.join(""), pixels: this.#context.measureText(text).width });
    }
    return this.#remembered.get(text);
  }
}
