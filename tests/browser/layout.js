// Measures a play screen or a review, and returns what is wrong with it.
(screen) => {
  const NAMES = ".nx-name, .nx-player, .nx-far-town, .nx-chart-name"; // only a long name may end in …
  const faults = new Set();
  const fault = (what, node) => faults.add(`${what}: ${node.outerHTML?.replace(/<svg.*?<\/svg>/gs, "").slice(0, 120) ?? node}`);
  const onlySpoken = (node) => node.closest(".nx-sr") || getComputedStyle(node).clipPath === "inset(50%)";
  const shows = (node) => node.checkVisibility({ opacityProperty: true }) && !onlySpoken(node);
  const box = (node) => node.getBoundingClientRect();
  const meet = (a, b, slack) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;

  // The part of a box that can be seen. What scrolls out of sight is not cut off.
  function seen(rect, from) {
    let { left, right, top, bottom } = rect;
    for (let node = from; node !== screen.parentElement; node = node.parentElement) {
      const style = getComputedStyle(node);
      if (style.display === "contents" || (style.overflow === "visible" && node !== screen)) continue;
      const room = box(node);
      const scrolls = /auto|scroll/.test(style.overflow) || (style.textOverflow === "ellipsis" && node.closest(NAMES));
      const out = Math.max(room.left - left, right - room.right, room.top - top - 2, bottom - room.bottom - 2);
      if (out > 1 && !scrolls) fault("cut off", from);
      [left, top] = [Math.max(left, room.left), Math.max(top, room.top)];
      [right, bottom] = [Math.min(right, room.right), Math.min(bottom, room.bottom)];
      if (right <= left || bottom <= top) return null;
    }
    return { left, right, top, bottom };
  }

  // These lie over other things on purpose.
  const layerOf = (node) =>
    node === screen || node.matches(".nx-menu, .nx-sheet, .nx-cover") || getComputedStyle(node).position === "sticky"
      ? node
      : layerOf(node.parentElement);

  function measure(part) {
    const texts = [];
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    for (let text = walker.nextNode(); text; text = walker.nextNode()) {
      const node = text.parentElement;
      if (!text.data.trim() || node.closest("select") || !shows(node)) continue;
      const size = parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
      if (!size) continue;
      if (size < 11.9) fault(`text of ${size.toFixed(1)} px`, node);
      const range = document.createRange();
      range.selectNodeContents(text);
      const layer = layerOf(node);
      for (const line of range.getClientRects()) {
        const rect = seen(line, node);
        if (!rect) continue;
        const button = node.closest("button:not(.nx-hexes *, .nx-valley-spots *)");
        if (button && Math.max(box(button).left - rect.left, rect.right - box(button).right) > 1) fault("spills out", node);
        const other = texts.find((each) => each.text !== text && each.layer === layer && meet(each.rect, rect, 4));
        if (other) fault(`"${other.text.data.trim()}" lies on`, node);
        texts.push({ text, rect, layer });
      }
    }
    const zoom = screen.querySelector(".nx-zoom");
    for (const control of part.querySelectorAll("button, select, summary, input:not([type=hidden])")) {
      const target = control.matches("[type=checkbox], [type=radio], [type=file]") ? control.closest("label") : control;
      if (!shows(target)) continue;
      seen(box(target), target.parentElement);
      const mayZoom = target.closest(".nx-hexes") && shows(zoom) && !zoom.control.checked;
      const { width, height } = box(target);
      if (Math.min(width, height) < 39.5 && !mayZoom) fault(`target of ${width.toFixed()} × ${height.toFixed()}`, target);
    }
  }

  function endTurnInSight() {
    const end = screen.querySelector(".nx-end");
    if (!end || screen.matches(".nx-debriefing")) return;
    const { left, right, top, bottom } = box(end);
    const corners = [[left + 6, top + 6], [right - 6, bottom - 6]];
    if (!corners.every(([x, y]) => end.contains(document.elementFromPoint(x, y)))) fault("out of sight", end);
  }

  function logLinesAreWhole() {
    const title = screen.querySelector(".nx-log-title");
    if (!title || !shows(title)) return;
    const edge = box(title).bottom + parseFloat(getComputedStyle(title, "::after").height);
    for (const line of screen.querySelectorAll(".nx-log :is(h4, span > span)")) {
      const range = document.createRange();
      range.selectNodeContents(line);
      if ([...range.getClientRects()].some(({ top, bottom }) => top < edge - 2 && edge + 2 < bottom)) fault("cut in half", line);
    }
  }

  screen.scrollIntoView({ block: "nearest" });
  if (document.documentElement.scrollWidth > innerWidth) fault("the page scrolls sideways", innerWidth);
  if (box(screen).height > innerHeight && !screen.matches(".nx-debriefing, .nx-review")) fault("too tall", box(screen).height);
  const areas = ".nx-status, .nx-goals, .nx-at-stage, .nx-gauges, .nx-turn, .nx-tools, .nx-players, .nx-at-charts";
  const parts = [...screen.querySelectorAll(areas)].filter(shows);
  for (const [at, part] of parts.entries()) {
    for (const other of parts.slice(0, at)) if (meet(box(part), box(other), 1)) fault(`${other.className} lies on`, part);
  }
  measure(screen);
  logLinesAreWhole();
  endTurnInSight();

  // Menus of one length look alike, so one of each is opened.
  const tried = new Set();
  for (const spot of [...screen.querySelectorAll('[data-act="pick"]')].filter(shows)) {
    const named = `[data-menu="${CSS.escape(spot.value)}"]`;
    const source = screen.querySelector(`script${named}`);
    if (!source || screen.querySelector(".nx-sheet") || tried.has(source.text.length)) continue;
    tried.add(source.text.length);
    if (!screen.querySelector(`.nx-menu${named}`)) spot.click();
    const menu = screen.querySelector(`.nx-menu${named}`);
    if (!menu || !shows(menu)) {
      fault("does not open", spot);
      continue;
    }
    if (menu.scrollWidth > menu.clientWidth + 1) fault("scrolls sideways", menu);
    measure(menu);
    endTurnInSight();
    menu.querySelector("[data-close]").click();
  }
  return [...faults];
};
