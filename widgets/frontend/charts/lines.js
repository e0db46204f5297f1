// Which lines and bars one panel has, and the same as plotly's traces and axes.
import { _ } from "../language.js";
import { FAINT, figure, GREY } from "./frame.js";

/**
 * @typedef {object} Line
 * @property {"line" | "guide" | "other" | "income" | "spent"} role
 * @property {number} seat
 * @property {string} key Of its values in a round.
 * @property {string} name Empty if it carries none.
 * @property {string} colour
 * @property {boolean} isStrong
 * @property {number[]} x
 * @property {(number | null)[]} y
 */

export const isBar = (/** @type {Line} */ line) => line.role === "income" || line.role === "spent";

/**
 * Where a bar stands, in rounds from its own.
 * @param {Line} line
 */
export const barOf = ({ role }) => ({ offset: role === "income" ? -0.38 : 0.02, width: 0.36 });

/**
 * In the order of drawing, so the viewer's comes last.
 * @param {RoundsChart} chart
 * @param {ChartPanel} panel
 * @param {string} own The colour of the panel's measure.
 * @returns {Line[]}
 */
export function linesOf({ players, seats: shown, viewer, rounds, other }, panel, own) {
  /** @type {(role: Line["role"], seat: number, key: string, rest: Partial<Line>) => Line} */
  const line = (role, seat, key, rest) => {
    const rows = role === "other" ? other : rounds;
    const [x, y] = [rows.map((row) => row.number), rows.map((row) => row.values[key][seat])];
    return { role, seat, key, name: "", colour: players[seat].colour, isStrong: false, x, y, ...rest };
  };
  const { id, guide, guideName } = panel;
  if (panel.flows && viewer !== null) {
    return [
      line("income", viewer, id, { name: _("came in"), colour: own }),
      line("spent", viewer, guide, { name: guideName, colour: GREY }),
      ...(other.length ? [line("other", viewer, id, {})] : []),
    ];
  }
  const seats = panel.shared ? [0] : [...shown].sort((a, b) => Number(a === viewer) - Number(b === viewer));
  const isAlike = !panel.flows && rounds.every((row) => new Set(row.values[guide]).size === 1);
  const guides =
    panel.shared || viewer !== null || isAlike
      ? [line.bind(null, "guide", viewer ?? 0, guide, { name: guideName, colour: GREY })]
      : seats.map((seat) => line.bind(null, "guide", seat, guide, {}));
  const shared = panel.shared ? { name: panel.short, colour: own, isStrong: true } : {};
  return [
    ...(guide ? guides.map((make) => make()) : []),
    ...(other.length ? seats.map((seat) => line("other", seat, id, panel.shared ? { colour: own } : {})) : []),
    ...seats.map((seat) => line("line", seat, id, { name: players[seat].name, isStrong: seat === viewer, ...shared })),
  ];
}

/**
 * The last point that is known.
 * @param {Line} line
 */
export function endOf({ x, y }) {
  const at = y.reduce((/** @type {number} */ last, value, index) => (value === null ? last : index), -1);
  return at < 0 ? null : { round: x[at], value: /** @type {number} */ (y[at]) };
}

/**
 * How a line stands out among the others.
 * @param {Line} line
 * @param {Line[]} lines
 */
export function strokeOf({ role, isStrong, name }, lines) {
  const hasStrong = lines.some((line) => line.isStrong);
  const isDim = role === "line" ? hasStrong && !isStrong : role === "guide" && !name;
  return {
    width: isStrong ? 4 : role === "guide" ? 2 : hasStrong ? 1.75 : 2.5,
    dash: { guide: "2px,4px", other: "7px,4px" }[/** @type {string} */ (role)] ?? "",
    opacity: isDim ? 0.75 : 1,
  };
}

/**
 * The end of each line, and each point that has no neighbour to be joined to.
 * @param {Line[]} lines
 */
export const marksOf = (lines) =>
  lines
    .filter((line) => line.role === "line")
    .flatMap((line) => line.y.flatMap((value, at) => (value === null ? [] : [{ line, at, value, round: line.x[at] }])))
    .filter(({ line, at }) => (line.y[at + 1] ?? null) === null);

/**
 * @param {RoundsChart} chart
 * @param {ChartPanel} panel
 * @param {Line[]} lines
 * @param {number} size Of the lettering.
 * @returns {PlotlyData[]}
 */
export function traces(chart, panel, lines, size) {
  const weight = size / 12;
  const drawn = lines.map((line) => {
    const { role, seat, x, y, colour, isStrong } = line;
    const common = { x, y, meta: { role, seat, series: panel.id } };
    if (isBar(line)) return { ...common, ...barOf(line), type: "bar", marker: { color: colour, line: { width: 0 } } };
    const { width, dash, opacity } = strokeOf(line, lines);
    const stroke = { color: colour, width: weight * width, dash: dash || "solid" };
    const fill = isStrong ? { fill: "tozeroy", fillcolor: `${colour}1a` } : {};
    return { ...common, ...fill, mode: "lines", opacity, line: stroke };
  });
  // One trace has every mark.
  const marks = marksOf(lines);
  const marker = {
    color: marks.map(({ line }) => line.colour),
    symbol: marks.map(({ line }) => (panel.shared ? "circle" : chart.players[line.seat].symbol)),
    size: marks.map(({ line }) => weight * (line.isStrong ? 11 : 8)),
    opacity: 1,
    line: { width: 0 },
  };
  const points = { x: marks.map(({ round }) => round), y: marks.map(({ value }) => value) };
  return [...drawn, ...(marks.length ? [{ ...points, mode: "markers", marker, cliponaxis: false }] : [])];
}

/**
 * @param {import("./scales.js").Scales} scale
 * @returns {PlotlyData[]}
 */
export function axes(scale) {
  // Measuring each label, to see whether it fits, would take plotly a tenth of its time.
  const common = { type: "linear", zeroline: false, ticklabeloverflow: "allow", tickangle: 0 };
  return [
    {
      ...common,
      range: scale.across,
      tickvals: scale.roundTicks.map((tick) => tick.round),
      ticktext: scale.roundTicks.map((tick) => tick.text),
      ticks: "outside",
      ticklen: 3,
      tickcolor: GREY,
      showgrid: false,
    },
    {
      ...common,
      range: scale.up,
      tickvals: scale.ticks,
      ticktext: scale.ticks.map(figure),
      ticklabelstandoff: 3,
      gridcolor: FAINT,
    },
  ];
}
