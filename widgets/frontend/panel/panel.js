// The browser's half of panel.py.
import { noteActivity } from "./activity.js";
import { controls } from "./controls.js";
import { drafts } from "./drafts.js";
import { files } from "./files.js";
import { focus } from "./focus.js";
import { cancel, inNextFrame } from "./frames.js";
import { keepKeys } from "./jupyter.js";
import { keys } from "./keys.js";
import { once } from "./once.js";
import { patchChildren } from "./patch.js";
import { rows } from "./rows.js";

/**
 * @param {WidgetView} view
 * @param {((panel: PanelView) => void)[]} addOns
 */
function render({ model, el, signal }, addOns) {
  el.classList.add("nx");
  const content = el.appendChild(document.createElement("div"));
  const alert = el.appendChild(document.createElement("p"));
  content.className = "nx-content";
  alert.className = "nx-error";
  alert.setAttribute("role", "alert");

  /** @type {Record<"before" | "after", (() => void)[]>} */
  const listeners = { before: [], after: [] };
  /** @type {PanelView} */
  const panel = {
    model,
    el,
    signal,
    content,
    whole: () => el.closest(".nx-whole") ?? el,
    send(act, value, buffers) {
      noteActivity(el);
      model.send({ act, value }, undefined, buffers);
    },
    beforeDraw: (listener) => listeners.before.push(listener),
    afterDraw: (listener) => listeners.after.push(listener),
  };
  files(panel, alert);
  for (const part of [keepKeys, once, controls, drafts, keys, rows, focus, ...addOns]) part(panel);

  let drawn = "";
  const draw = () => {
    for (const listener of listeners.before) listener();
    if (drawn !== model.get("html")) {
      const fresh = document.createElement("template");
      drawn = model.get("html");
      fresh.innerHTML = drawn;
      patchChildren(content, fresh.content);
    }
    return () => {
      for (const listener of listeners.after) listener();
    };
  };
  const showError = () => {
    alert.textContent = model.get("error");
  };
  model.on("change:html change:current", () => inNextFrame(draw, model.get("timing")));
  model.on("change:error", showError);
  signal.addEventListener("abort", () => cancel(draw));
  draw()();
  showError();
}

export default { render };
