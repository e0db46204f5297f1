// Reports what people do with buttons, forms and fields.
import { noteActivity } from "./activity.js";
import { inNextFrame } from "./frames.js";
import { repeats } from "./once.js";

/** @param {PanelView} panel */
export function controls({ model, el, send }) {
  // Python can tell from this whether a press was made before the answer to an earlier one was on the screen.
  let seen = model.get("revision");
  const catchUp = () => {
    seen = model.get("revision");
    return () => {};
  };
  model.on("change:revision", () => inNextFrame(catchUp, model.get("timing")));
  /**
   * @param {HTMLElement} control
   * @param {string} value
   */
  const press = (control, value) => {
    noteActivity(el);
    model.send({ act: control.dataset.act, value, ...(repeats(control) ? {} : { seen }) });
  };

  el.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button[data-act]");
    if (!(button instanceof HTMLButtonElement) || event.defaultPrevented) return;
    event.preventDefault();
    press(button, button.value);
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    press(form, JSON.stringify(Object.fromEntries(new FormData(form, event.submitter))));
    if ("clear" in form.dataset) form.reset();
  });
  el.addEventListener("input", (event) => {
    const { dataset, value } = /** @type {HTMLInputElement} */ (event.target);
    if (dataset.act && "live" in dataset && !("draft" in dataset)) send(dataset.act, value);
  });
  el.addEventListener("change", (event) => {
    const { dataset, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
    if (!dataset.act || "live" in dataset || "draft" in dataset || type === "file") return;
    send(dataset.act, type === "checkbox" && !checked ? "" : value);
  });
}
