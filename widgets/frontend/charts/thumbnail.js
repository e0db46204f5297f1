// A small chart has no axes or words, so it is plain SVG. plotly would spend most of its time on these.
import { barOf, isBar, marksOf, strokeOf } from "./lines.js";

/** @typedef {import("./lines.js").Line} Line */

const WEIGHT = 0.65;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * In rounds and values. A missing value leaves a gap.
 * @param {Line} line
 */
function outline(line) {
  const bar = barOf(line);
  const steps = line.x.map((round, at) => {
    const value = line.y[at];
    if (value === null) return "";
    if (isBar(line)) return `M${round + bar.offset} 0v${value}h${bar.width}V0z`;
    return `${(line.y[at - 1] ?? null) === null ? "M" : "L"}${round} ${value}`;
  });
  return steps.join("");
}

/**
 * @param {Line[]} lines
 * @param {import("./scales.js").Scales} scale
 */
export function thumbnail(lines, { x, y }) {
  const paths = lines.map((line) => {
    const { width, dash, opacity } = strokeOf(line, lines);
    const stroke = { stroke: line.colour, "stroke-width": WEIGHT * width, "stroke-dasharray": dash, opacity };
    const paint = isBar(line) ? { fill: line.colour } : { fill: "none", ...stroke };
    return shape("path", { d: outline(line), "data-role": line.role, "data-seat": line.seat, ...paint });
  });
  const dots = marksOf(lines)
    .filter(({ line, at }) => line.isStrong || (line.y[at - 1] ?? null) === null)
    .map(({ line, round, value }) =>
      shape("circle", { cx: x(round), cy: y(value), r: line.isStrong ? 3.5 : 2.5, fill: line.colour }),
    );
  const transform = `matrix(${x(1) - x(0)} 0 0 ${y(1) - y(0)} ${x(0)} ${y(0)})`;
  return shape("svg", { class: "nx-chart-thumbnail" }, shape("g", { transform }, ...paths), ...dots);
}
