// Pointing at a line of the log lights up its spots, and pointing at a choice shows its effect on the gauges.
import { spotsNamed, within } from "./spots.js";

/**
 * @param {Element} screen
 * @param {Element} target
 */
function lightSpots(screen, target) {
  for (const spot of screen.querySelectorAll("[data-lit]")) spot.removeAttribute("data-lit");
  const line = target.closest("[data-lights]");
  const lines = line ? [line] : (target.closest(".nx-log button")?.querySelectorAll("[data-lights]") ?? []);
  for (const each of lines) {
    for (const name of JSON.parse(each.getAttribute("data-lights") ?? "[]")) {
      for (const spot of spotsNamed(screen, name)) spot.toggleAttribute("data-lit", true);
    }
  }
}

/**
 * @param {Element} screen
 * @param {Element} target
 */
function previewGauges(screen, target) {
  // The pointer often rests on the picked spot, while the menu's first choice has the focus.
  const option = target.closest(".nx-option") ?? screen.querySelector(".nx-option:focus");
  for (const gauge of /** @type {NodeListOf<HTMLElement>} */ (screen.querySelectorAll("[data-gauge]"))) {
    const effect = option?.querySelector(`[data-effect="${gauge.dataset.gauge}"]`)?.textContent;
    if (effect) gauge.dataset.preview = effect;
    else delete gauge.dataset.preview;
  }
}

/** @param {PanelView} panel */
export default function lights(panel) {
  for (const type of ["pointerover", "focusin"]) {
    within(panel, type, (_event, target) => {
      lightSpots(panel.whole(), target);
      previewGauges(panel.whole(), target);
    });
  }
}
