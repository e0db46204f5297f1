// A move changes several panels, each by a message of its own. All are patched just before one frame.

/** @typedef {() => () => void} Drawing It returns the steps that need the new layout, so that all can share one. */

/** @type {Set<Drawing>} */
const due = new Set();

/** @type {Set<() => void>} */
const waiting = new Set();

/** @param {() => void} job */
const runWaiting = (job) => waiting.delete(job) && job();

function drawAll() {
  waiting.forEach(runWaiting);
  const drawings = [...due];
  due.clear();
  for (const settle of drawings.map((draw) => draw())) settle();
}

/** @param {Drawing} draw */
export function inNextFrame(draw) {
  if (!due.size) requestAnimationFrame(drawAll);
  due.add(draw);
}

/**
 * Make a change in the frame of the next drawing, which a frame of its own would hold up.
 * @param {() => void} job
 * @param {number} patience Milliseconds after which it is made anyway.
 */
export function withNextDrawing(job, patience) {
  waiting.add(job);
  setTimeout(runWaiting, patience, job);
}

/** @param {Drawing} draw */
export const cancel = (draw) => due.delete(draw);
