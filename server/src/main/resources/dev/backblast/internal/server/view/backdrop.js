// What stands still on the stage: the floor, its grid and the game's scenery.

const FLOOR = "#101726";
const GRID = "#172034";
const STYLE_COLOURS = ["#2c3954", "#2dd4bf", "#a78bfa", "#64748b", "#f472b6"];
const GRID_METRES = 4;
const MIN_GRID_PIXELS = 24;

export class Backdrop {
  #pieces;

  constructor(game) {
    const styles = [...new Set(game.scenery.map((piece) => piece.style))];
    const colourOf = ({ style }) => STYLE_COLOURS[styles.indexOf(style) % STYLE_COLOURS.length];
    this.#pieces = game.scenery.map((piece) => ({ ...piece, colour: colourOf(piece) }));
  }

  draw(pen, camera) {
    const { across, up, scale } = camera;
    const topLeft = camera.toMetres({ x: 0, y: 0 });
    const bottomRight = camera.toMetres({ x: camera.width, y: camera.height });
    const [left, right] = [Math.max(across.low, topLeft.x), Math.min(across.high, bottomRight.x)];
    const [bottom, top] = [Math.max(up.low, bottomRight.y), Math.min(up.high, topLeft.y)];
    if (left >= right || bottom >= top) return;

    // At least a pixel each way, so that a thin wall on a big map still shows.
    const fill = (centre, { width, height, round }, colour) => {
      const size = { width: Math.max(1, width * scale), height: Math.max(1, height * scale) };
      pen.fill({ ...camera.toPixels(centre), ...size, round }, colour);
    };
    const rule = (from, to) => pen.line(camera.toPixels(from), camera.toPixels(to), GRID, 1);
    fill({ x: (left + right) / 2, y: (bottom + top) / 2 }, { width: right - left, height: top - bottom }, FLOOR);
    const step = GRID_METRES * 2 ** Math.max(0, Math.ceil(Math.log2(MIN_GRID_PIXELS / (GRID_METRES * scale))));
    for (let x = Math.ceil(left / step) * step; x < right; x += step) rule({ x, y: bottom }, { x, y: top });
    for (let y = Math.ceil(bottom / step) * step; y < top; y += step) rule({ x: left, y }, { x: right, y });
    for (const piece of this.#pieces) {
      const [halfWidth, halfHeight] = [piece.shape.width / 2, piece.shape.height / 2];
      const inView =
        piece.x + halfWidth >= left &&
        piece.x - halfWidth <= right &&
        piece.y + halfHeight >= bottom &&
        piece.y - halfHeight <= top;
      if (inView) fill(piece, piece.shape, piece.colour);
    }
  }
}
