// A move changes several panels, each by a message of its own. They are patched just before a frame: the board
// in the first, so that it need not wait for the layout of all that is around it.

/** @typedef {() => () => void} Drawing It returns the steps that need the new layout, so that all can share one. */

const PATIENCE = 100; // milliseconds after which a change waits no longer for a drawing

/** @type {Map<Drawing, boolean>} With whether each gives way to others, which it does once. */
const due = new Map();

/** @type {Set<() => void>} */
const waiting = new Set();

/** @param {() => void} job */
const runWaiting = (job) => waiting.delete(job) && job();

function drawAll() {
  waiting.forEach(runWaiting);
  const first = [...due.keys()].filter((draw) => !due.get(draw));
  const drawings = first.length ? first : [...due.keys()];
  for (const draw of drawings) due.delete(draw);
  for (const draw of due.keys()) due.set(draw, false);
  if (due.size) requestAnimationFrame(drawAll);
  for (const settle of drawings.map((draw) => draw())) settle();
}

/**
 * @param {Drawing} draw
 * @param {"first" | "along" | "after"} timing As in panel.py.
 */
export function inNextFrame(draw, timing) {
  if (timing === "along") return withNextDrawing(() => inNextFrame(draw, "first"));
  if (!due.size) requestAnimationFrame(drawAll);
  due.set(draw, timing === "after" && (due.get(draw) ?? true));
}

/**
 * Make a change in the frame of the next drawing, which a frame of its own would hold up.
 * @param {() => void} job
 */
export function withNextDrawing(job) {
  waiting.add(job);
  setTimeout(runWaiting, PATIENCE, job);
}

/** @param {Drawing} draw */
export const cancel = (draw) => due.delete(draw);
