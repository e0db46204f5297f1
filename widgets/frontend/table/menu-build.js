// Makes a menu's text into elements.
import { patchChildren } from "../panel/patch.js";

/**
 * Bring a menu up to date with its source. What was entered in its form stays.
 * @param {HTMLElement} menu
 * @param {HTMLElement} source
 * @param {Element} sources Holds the pictures too.
 */
export function build(menu, source, sources) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: source.textContent });
  for (const slot of fresh.content.querySelectorAll("[data-shows]")) {
    slot.innerHTML = sources.querySelector(`[data-picture="${slot.getAttribute("data-shows")}"]`)?.textContent ?? "";
  }
  patchChildren(menu, fresh.content);
  menu.className = "nx-menu";
  menu.dataset.menu = source.dataset.menu;
  menu.toggleAttribute("data-stay", source.hasAttribute("data-stay"));
  menu.setAttribute("role", "dialog");
  menu.setAttribute("aria-label", menu.querySelector("h3")?.textContent ?? "");
}
