// The live dashboard: one chart large and the others small, or all large where they fit.
import { _ } from "../language.js";
import { bareLayout, boxOf, domains, element, GREY, letter, place } from "./frame.js";
import { causes, endLabels, names } from "./labels.js";
import { axes, isBar, linesOf, traces } from "./lines.js";
import { reader } from "./reader.js";
import { scales } from "./scales.js";
import { thumbnail } from "./thumbnail.js";

/**
 * @typedef {object} Drawn One large chart as it is on screen.
 * @property {RoundsChart} chart
 * @property {ChartPanel} panel
 * @property {import("./lines.js").Line[]} lines
 * @property {import("./scales.js").Scales} scale
 */
/** @typedef {ReturnType<typeof newCell>} Cell */

const LEAST_LARGE = { width: 300, height: 215 };

function newCell() {
  const [heading, sentence] = [element("div", "nx-chart-heading"), element("p", "nx-chart-sentence")];
  const [labels, cursor] = [element("div", "nx-chart-labels"), element("i", "nx-chart-cursor")];
  const [area, tile] = [element("div", "nx-chart-area", cursor, labels), element("button", "nx-chart-tile")];
  labels.setAttribute("aria-hidden", "true");
  const node = element("div", "nx-chart", element("div", "", heading, sentence), area, tile);
  return { node, heading, sentence, area, labels, cursor, tile, drawn: /** @type {Drawn?} */ (null) };
}

/**
 * @param {Cell} cell
 * @param {ChartPanel} panel
 * @param {boolean} isLarge
 */
function write({ node, heading, sentence, area, tile }, panel, isLarge) {
  Object.assign(node.dataset, { series: panel.id, measure: panel.measure, size: isLarge ? "large" : "small" });
  const title = element("b", "", isLarge ? panel.title : panel.short);
  title.insertAdjacentHTML("afterbegin", panel.icon);
  const notes = isLarge ? [panel.unit, panel.key].filter(Boolean) : [];
  heading.replaceChildren(title, ...notes.map((text) => element("span", "nx-soft", ` ${text}`)));
  sentence.replaceChildren(
    `${panel.sentence} `,
    element("b", "", panel.finding),
    element("span", "nx-chart-more", ` ${panel.more}`),
  );
  tile.setAttribute("aria-label", _("Show this chart large: {title}", { title: panel.title }));
  area.tabIndex = isLarge ? 0 : -1;
  area.setAttribute("role", "application");
  area.setAttribute("aria-hidden", String(!isLarge));
  const told = { title: panel.title, sentence: `${panel.sentence} ${panel.finding}` };
  area.setAttribute("aria-label", _("Chart: {title}. {sentence} Read it with the arrow keys.", told));
}

/**
 * How the charts share their box. In a debrief the box grows to hold them.
 * @param {HTMLElement} el
 * @param {RoundsChart} chart
 */
function arrangement(el, { allLarge, panels: { length } }) {
  const { clientWidth: width, clientHeight: height } = el;
  const columns = Math.min(length, width >= 2 * LEAST_LARGE.width + 20 ? 2 : 1);
  const rows = Math.ceil(length / columns);
  if (el.closest(".nx-debrief")) return { name: "all", columns, rows, width: width / columns, height: 430 };
  if (length === 1 || (allLarge && height / rows >= LEAST_LARGE.height)) {
    return { name: "all", columns, rows, width: width / columns, height: height / rows };
  }
  const name = width > 520 && width > 1.5 * height ? "beside" : "below";
  const across = length > 4 && width < 88 * (length - 1) ? 3 : length - 1;
  return { name, columns: across, rows: length - 1, width, height };
}

/**
 * @param {ChartHost} host
 * @returns {ChartDrawing<RoundsChart>}
 */
export function roundsDrawing(host) {
  const { el, frame, plot, Plotly } = host;
  /** @type {Cell[]} */
  const cells = [];
  const reading = reader(host);
  const follow = element("button", "nx-chart-follow", _("Follow the moves"));
  let [picked, large] = ["", ""];
  const pick = (/** @type {string} */ id) => {
    picked = id;
    reading.stop();
    host.redraw();
  };
  follow.addEventListener("click", () => pick(""));

  const addCell = () => {
    const cell = newCell();
    cell.tile.addEventListener("click", () => pick(cell.node.dataset.series ?? ""));
    cell.tile.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      const small = cells.filter((each) => !each.drawn);
      if (step) event.preventDefault();
      if (step) small.at((small.indexOf(cell) + step) % small.length)?.tile.focus();
    });
    reading.listen(cell);
    cells.push(cell);
    frame.append(cell.node);
  };

  /** @param {RoundsChart} chart */
  const moveCursor = ({ cursor: round }) => {
    for (const { cursor, drawn } of cells) {
      cursor.hidden = !drawn || round === null;
      if (!drawn || round === null) continue;
      const { x, box } = drawn.scale;
      const [from, to] = [Math.max(box.x, x(round - 0.5)), Math.min(box.x + box.width + 6, x(round + 0.5))];
      place(cursor, { x: from, width: to - from, height: box.height });
    }
  };

  /** @param {RoundsChart} chart */
  const draw = async (chart) => {
    while (cells.length < chart.panels.length) addCell();
    for (const cell of cells.splice(chart.panels.length)) cell.node.remove();
    const ids = chart.panels.map((panel) => panel.id);
    if (!ids.includes(picked)) picked = "";
    // A chart that someone is reading stays.
    large = picked || (reading.isOn() && ids.includes(large) ? large : chart.lead);
    const shape = arrangement(el, chart);
    const lettering = letter(frame, shape.width, shape.height);
    frame.dataset.layout = shape.name;
    frame.style.setProperty("--columns", String(shape.columns));
    frame.style.setProperty("--rows", String(shape.rows));
    frame.classList.toggle("nx-two-rows", shape.name === "below" && shape.columns < shape.rows);
    frame.classList.toggle("nx-roomy", shape.width * shape.height > 1100 * lettering.size ** 2);

    const focus = /** @type {HTMLElement?} */ (frame.contains(document.activeElement) ? document.activeElement : null);
    const isLarge = ids.map((id) => shape.name === "all" || id === large);
    for (const [at, cell] of cells.entries()) {
      write(cell, chart.panels[at], isLarge[at]);
      cell.tile.tabIndex = at === isLarge.indexOf(false) ? 0 : -1;
    }
    const main = cells[isLarge.indexOf(true)];
    // Tab goes from the large chart to the tiles.
    const order = [main, ...cells.filter((cell) => cell !== main)].map((cell) => cell.node);
    if (order.some((node, at) => frame.children[at] !== node)) frame.prepend(...order);
    if (picked && shape.name !== "all") main.heading.prepend(follow);
    const isGone = focus && (!focus.offsetParent || focus.getAttribute("aria-hidden") === "true");
    (isGone ? main.area : focus)?.focus({ preventScroll: true });

    const whole = { clientWidth: frame.clientWidth, clientHeight: frame.clientHeight };
    const areas = cells.map((cell) => boxOf(cell.area, frame));
    const colours = cells.map((cell) => getComputedStyle(cell.node).getPropertyValue("--measure").trim() || GREY);
    /** @type {PlotlyData} */
    const layout = { ...bareLayout(frame, lettering), barmode: "overlay" };
    const data = cells.flatMap((cell, at) => {
      const [panel, area] = [chart.panels[at], areas[at]];
      const lines = linesOf(chart, panel, colours[at]).filter(
        (line) => isLarge[at] || line.role !== "guide" || line.name,
      );
      const ends = endLabels(chart, panel, isLarge[at] ? lines : [], area.width, lettering);
      const room = { lettering, names: ends.width, hasBars: lines.some(isBar), isLarge: isLarge[at] };
      const scale = scales(
        chart,
        lines.flatMap((line) => line.y),
        area,
        room,
      );
      cell.drawn = isLarge[at] ? { chart, panel, lines, scale } : null;
      if (!cell.drawn) {
        cell.labels.replaceChildren(thumbnail(lines, scale));
        return [];
      }
      const n = shape.name === "all" && at ? at + 1 : "";
      const [across, up] = domains({ ...scale.box, x: area.x + scale.box.x, y: area.y }, whole);
      const [x, y] = axes(scale);
      layout[`xaxis${n}`] = { ...x, domain: across, anchor: `y${n}` };
      layout[`yaxis${n}`] = { ...y, domain: up, anchor: `x${n}` };
      cell.labels.replaceChildren(
        ...names(chart, ends, scale, lettering),
        ...causes(chart, panel, lines, scale, lettering),
      );
      const drawn = traces(chart, panel, lines, lettering.size);
      return drawn.map((trace) => ({ ...trace, xaxis: `x${n}`, yaxis: `y${n}` }));
    });
    moveCursor(chart);
    reading.refresh();
    await Plotly.react(plot, { data, layout, config: { staticPlot: true } });
  };
  return { draw, moveCursor };
}
