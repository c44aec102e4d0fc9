// Lets a viewer zoom with the wheel or a pinch, and pan by dragging.

const WHEEL_PIXELS_TO_DOUBLE = 300;
const CLICK_PIXELS = 6;

export function pixelOf(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

// `onClick` gets the event of a click or tap that did not drag. Listening ends with `signal`.
export function listenForGestures(canvas, camera, onClick, signal) {
  const pointers = new Map();
  let draggedPixels = 0;
  const on = (type, listener) => canvas.addEventListener(type, listener, { signal, passive: false });
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  on("wheel", (event) => {
    event.preventDefault();
    camera.zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), pixelOf(canvas, event));
  });
  on("pointerdown", (event) => {
    draggedPixels = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pixelOf(canvas, event));
    canvas.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(canvas, event)];
    if (!from) return;
    const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (other) camera.zoomBy(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)), other);
    else camera.panBy(to.x - from.x, to.y - from.y);
    draggedPixels += distance(from, to);
    pointers.set(event.pointerId, to);
  });
  on("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && draggedPixels < CLICK_PIXELS) onClick(event);
  });
  on("pointercancel", (event) => pointers.delete(event.pointerId));
}
