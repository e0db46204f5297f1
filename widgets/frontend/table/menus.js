// Opens a spot's menu beside it. All menus are on the page already, so a pick needs no round trip.
import { withNextDrawing } from "../panel/frames.js";
import { build } from "./menu-build.js";
import { place } from "./menu-place.js";
import { spotsNamed, within } from "./spots.js";

/** @param {PanelView} panel */
export default function menus(panel) {
  const { el, content, whole, signal, afterDraw } = panel;
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement?} */ (content.querySelector(selector));
  const menuOf = (/** @type {string} */ spot) => find(`[data-menu="${CSS.escape(spot)}"]`);
  const facts = () => find(".nx-menus")?.dataset ?? {};
  /** @type {Map<string, HTMLElement>} The viewer's menus that have been open, with what was entered in them. */
  const built = new Map();
  let open = "";
  let anchor = ""; // the spot on the table, which a spot inside its menu does not replace
  let viewer = "";
  /** @type {string | undefined} The version in which the open menu's form was sent. */
  let sentIn;
  /** @type {Set<string | undefined>} */
  let calls = new Set();
  const anchorButton = () => spotsNamed(whole(), anchor).find((spot) => !el.contains(spot) && spot.offsetParent);

  function focusMenu() {
    const wanted = [".nx-hinted", '[data-act="choose"]', "select, input", "[data-close]"];
    const first = wanted.map((selector) => built.get(open)?.querySelector(selector)).find(Boolean);
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  function draw() {
    const source = menuOf(open);
    const spot = source ? anchorButton() : undefined;
    for (const other of whole().querySelectorAll('[data-act="pick"][aria-expanded]')) {
      if (other !== spot) other.removeAttribute("aria-expanded");
    }
    for (const [name, other] of built) if (name !== open) other.remove();
    if (!source) return;
    const menu = built.get(open) ?? document.createElement("div");
    const hadFocus = menu.contains(document.activeElement);
    built.set(open, menu);
    build(menu, source, content);
    if (menu.parentNode !== el) content.after(menu);
    if (!spot?.hasAttribute("aria-expanded")) spot?.setAttribute("aria-expanded", "true");
    place(menu, el, whole().querySelector(".nx-at-stage") ?? el, spot);
    if (hadFocus && !menu.contains(document.activeElement)) focusMenu();
  }

  /** @param {string} spot */
  function show(spot, takeFocus = true) {
    [open, sentIn] = [spot, undefined];
    draw();
    if (takeFocus) focusMenu();
  }

  function close() {
    const home = anchorButton() ?? /** @type {HTMLElement?} */ (whole().querySelector("[data-home]"));
    if (el.contains(document.activeElement)) home?.focus({ preventScroll: true });
    open = anchor = "";
    draw();
  }

  /** A question that the game waits for comes back whenever nothing else is open. */
  function dismiss() {
    const question = find("[data-stay]")?.dataset.menu;
    close();
    if (question) {
      anchor = question;
      show(question);
    }
  }

  // Python hears of a pick only if it has asked to. A doubled press never gets as far as `clicked`.
  within(panel, "click", (event, target) => {
    if (target.closest('[data-act="pick"]') && find(".nx-menus:not([data-tell])")) event.preventDefault();
  });
  /** @type {Parameters<typeof within>[2]} */
  const clicked = (_event, target) => {
    const spot = target.closest('[data-act="pick"]');
    if (spot instanceof HTMLButtonElement && find(".nx-menus")) {
      const isComing = !facts().version; // only the urgent menus are here yet
      if (spot.value === open || !(menuOf(spot.value) || isComing)) return dismiss();
      if (!el.contains(spot)) anchor = spot.value;
      show(spot.value);
      whole().scrollIntoView({ block: "nearest" }); // whoever plays needs all of the screen
    } else if (target.closest('.nx-menu [data-act="choose"]')) {
      const chosenIn = open;
      if (!target.closest("[data-stay]")) withNextDrawing(() => open === chosenIn && close());
    } else if (open && (target.closest("[data-close]") || !target.closest(".nx-menu"))) {
      if (!menuOf(open)?.matches("[data-stay]")) dismiss();
    }
  };
  within(panel, "click", clicked, false);
  within(panel, "keydown", (event) => {
    if (!open || /** @type {KeyboardEvent} */ (event).key !== "Escape") return;
    event.stopPropagation();
    dismiss();
  });
  el.addEventListener("submit", () => {
    sentIn = facts().version;
  });

  afterDraw(() => {
    const { version, viewer: now = "" } = facts();
    if (sentIn !== undefined && sentIn !== version) {
      for (const form of built.get(open)?.querySelectorAll("form") ?? []) form.reset();
      sentIn = undefined;
      close();
    }
    if (open && (now !== viewer || !menuOf(open))) close();
    for (const spot of built.keys()) if (now !== viewer || !menuOf(spot)) built.delete(spot);
    if (now !== viewer) calls.clear();
    viewer = now;
    const calling = [.../** @type {NodeListOf<HTMLElement>} */ (content.querySelectorAll("[data-call]"))];
    const fresh = calling.filter((menu) => !calls.has(menu.dataset.call));
    const due = fresh.find((menu) => menu.matches("[data-hinted]")) ?? (open ? null : find("[data-stay]"));
    const spot = (due ?? (open ? null : fresh[0]))?.dataset.menu;
    calls = new Set(calling.map((menu) => menu.dataset.call));
    if (!spot) return draw();
    anchor = spot;
    const active = document.activeElement;
    show(spot, whole().contains(active) && !active?.matches("input"));
  });
  const resized = new ResizeObserver(draw);
  resized.observe(el);
  signal.addEventListener("abort", () => resized.disconnect());
}
