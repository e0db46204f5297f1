// The browser's half of the ruler in canvas.py: says how many of the screen's own pixels its box covers.

/** @param {WidgetView} view */
function render({ model, el, signal }) {
  el.style.cssText = "position: absolute; inset: 0; margin: 0; pointer-events: none";
  let told = [0, 0];
  const watcher = new ResizeObserver(() => {
    const pixels = [el.clientWidth, el.clientHeight].map((side) => Math.ceil(side * devicePixelRatio));
    if (pixels.every((side, at) => side <= told[at])) return;
    told = pixels.map((side, at) => Math.max(side, told[at]));
    model.send({ pixels: told });
  });
  watcher.observe(el);
  signal.addEventListener("abort", () => watcher.disconnect());
}

export default { render };
