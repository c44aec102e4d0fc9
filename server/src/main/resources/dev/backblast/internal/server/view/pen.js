// The canvas's few strokes, in CSS pixels. A box is { x, y, width, height, round }, centred on x and y.

export class Pen {
  context;

  constructor(canvas) {
    this.context = canvas.getContext("2d");
  }

  // Wipes the canvas, and gives it a pixel for each of the display's.
  clear(width, height) {
    const { canvas } = this.context;
    const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, width, height);
    this.context.lineCap = this.context.lineJoin = "round";
  }

  fill(box, colour, opacity = 1) {
    this.#trace(box);
    this.context.globalAlpha = opacity;
    this.context.fillStyle = colour;
    this.context.fill();
  }

  outline(box, colour, lineWidth, opacity = 1) {
    this.#trace(box);
    this.#stroke(colour, lineWidth, opacity);
  }

  line(from, to, colour, lineWidth, opacity = 1) {
    this.context.beginPath();
    this.context.moveTo(from.x, from.y);
    this.context.lineTo(to.x, to.y);
    this.#stroke(colour, lineWidth, opacity);
  }

  #trace({ x, y, width, height, round, corner = 0 }) {
    this.context.beginPath();
    if (round) this.context.ellipse(x, y, width / 2, height / 2, 0, 0, 2 * Math.PI);
    else this.context.roundRect(x - width / 2, y - height / 2, width, height, corner);
  }

  #stroke(colour, lineWidth, opacity) {
    this.context.globalAlpha = opacity;
    this.context.strokeStyle = colour;
    this.context.lineWidth = lineWidth;
    this.context.stroke();
  }
}

export const disc = ({ x, y }, radius) => ({ x, y, width: 2 * radius, height: 2 * radius, round: true });

// The pixel at some distance from another. Angles turn anticlockwise, and pixels count downward.
export const ahead = ({ x, y }, angle, pixels) => ({ x: x + pixels * Math.cos(angle), y: y - pixels * Math.sin(angle) });
