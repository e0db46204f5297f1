// The browser's half of plot.py: keeps its copy of the data up to date, and has it drawn.
import { _ } from "../language.js";
import { inNextFrame } from "../panel/frames.js";
import { figureDrawing } from "./figure.js";
import { element } from "./frame.js";
import { library } from "./library.js";
import { roundsDrawing } from "./rounds.js";

/** @typedef {[path: (string | number)[], value: any, start?: number]} Edit */

/**
 * @param {PlotlyData} shown
 * @param {Edit[]} edits
 */
function apply(shown, edits) {
  for (const [steps, value, start] of structuredClone(edits)) {
    const path = ["figure", ...steps];
    const [parent, last] = [path.slice(0, -1).reduce((part, key) => part[key], shown), path[path.length - 1]];
    if (start === undefined) parent[last] = value;
    else parent[last].splice(start, Infinity, ...value);
  }
}

/** @param {WidgetView} view */
function render({ model, el, signal }) {
  el.classList.add("nx", "nx-plot");
  // JupyterLab's one-key shortcuts would otherwise take the arrow keys.
  el.dataset.lmSuppressShortcuts = "true";
  /** @type {PlotlyData} */
  let shown = { version: -1 };
  /** @type {PlotlyLibrary | undefined} */
  let Plotly;
  /** @type {{kind: Function, drawing: ChartDrawing<any>, stop(): void} | undefined} */
  let current;
  let isDue = false;

  /**
   * @param {(host: ChartHost) => ChartDrawing<any>} kind
   * @param {PlotlyLibrary} Plotly
   */
  const start = (kind, Plotly) => {
    const [plot, frame] = [element("div", "nx-chart-plot"), element("div", "nx-chart-frame")];
    const ending = new AbortController();
    plot.setAttribute("aria-hidden", "true");
    el.replaceChildren(frame, plot);
    const pick = (/** @type {number} */ move) => model.send({ pick: move });
    const stop = () => {
      ending.abort();
      Plotly.purge(plot);
    };
    return { kind, stop, drawing: kind({ el, frame, plot, Plotly, signal: ending.signal, redraw, pick }) };
  };
  const draw = () => {
    isDue = false;
    const kind = shown.figure?.rounds ? roundsDrawing : shown.figure?.layout.grid && figureDrawing;
    if (kind && !Plotly && !el.firstChild) el.append(element("p", "nx-chart-wait", _("Drawing the charts…")));
    if (!Plotly || !kind || signal.aborted || el.clientWidth < 150 || el.clientHeight < 150) return;
    if (current?.kind !== kind) {
      current?.stop();
      current = start(kind, Plotly);
    }
    current?.drawing.draw(shown.figure);
  };
  // After the board's frame, so that it never waits for the charts, and once for a burst of moves.
  const redraw = () => {
    if (!isDue) inNextFrame(() => draw, "after");
    isDue = true;
  };
  const update = () => {
    const [whole, patch] = [model.get("whole"), model.get("patch")];
    const isWhole = whole.version > shown.version;
    if (isWhole) shown = structuredClone(whole);
    if (patch.version === shown.version + 1) {
      apply(shown, patch.edits);
      shown.version += 1;
    } else if (patch.version > shown.version) {
      model.send({ want: "whole" });
    }
    const onlyCursor = !isWhole && patch.edits?.every((/** @type {Edit} */ [path]) => path[0] === "cursor");
    if (onlyCursor && !isDue && current?.drawing.moveCursor) current.drawing.moveCursor(shown.figure);
    else redraw();
  };

  const watcher = new ResizeObserver(redraw);
  watcher.observe(el);
  model.on("change:whole", update);
  model.on("change:patch", update);
  update();
  library(model, signal).then(
    (loaded) => {
      Plotly = loaded;
      redraw();
    },
    (error) => {
      el.textContent = _("The charts could not be drawn ({error}). Reload the page to try again.", { error });
    },
  );
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    model.off("change:whole", update);
    model.off("change:patch", update);
    current?.stop();
  });
}

export default { render };
