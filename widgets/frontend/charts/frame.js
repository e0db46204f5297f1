// Words are HTML, which wraps and never collides. plotly draws in the gaps that they leave.
import { number } from "../language.js";

export const CLEAR = "rgba(0, 0, 0, 0)";
export const GREY = "#7d8794";
export const FAINT = "rgba(125, 135, 148, 0.22)";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children Strings stay text.
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {Partial<ChartBox>} box
 */
export function place(node, { x, y, width, height }) {
  for (const [side, pixels] of Object.entries({ left: x, top: y, width, height })) {
    if (pixels !== undefined) node.style.setProperty(side, `${pixels}px`);
  }
  return node;
}

/**
 * @param {Element} node
 * @param {Element} within
 * @returns {ChartBox}
 */
export function boxOf(node, within) {
  const [box, outer] = [node.getBoundingClientRect(), within.getBoundingClientRect()];
  return { x: box.x - outer.x, y: box.y - outer.y, width: box.width, height: box.height };
}

/**
 * A box as plotly's shares of the whole, across and up.
 * @param {ChartBox} box
 * @param {{clientWidth: number, clientHeight: number}} whole
 */
export function domains({ x, y, width, height }, { clientWidth, clientHeight }) {
  const within = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
  return [
    [x / clientWidth, (x + width) / clientWidth].map(within),
    [1 - (y + height) / clientHeight, 1 - y / clientHeight].map(within),
  ];
}

/** @typedef {{size: number, family: string, width(text: string, bold?: boolean): number}} Lettering */

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * Sets the frame's text to suit a chart of this size, from a phone's to a projector's.
 * @param {HTMLElement} frame
 * @param {number} width
 * @param {number} height
 * @returns {Lettering}
 */
export function letter(frame, width, height, least = 12) {
  const size = Math.round(Math.max(least, Math.min(22, width / 40, height / 32)));
  const family = getComputedStyle(frame).fontFamily;
  frame.style.fontSize = `${size}px`;
  return {
    size,
    family,
    width(text, bold = false) {
      ruler.font = `${bold ? 700 : 400} ${size}px ${family}`;
      return Math.ceil(ruler.measureText(text).width);
    },
  };
}

/**
 * What every layout has: plotly fills the whole box, and places nothing itself.
 * @param {HTMLElement} frame
 * @param {Lettering} lettering
 */
export function bareLayout({ clientWidth, clientHeight }, { size, family }) {
  return {
    width: clientWidth,
    height: clientHeight,
    margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false },
    font: { size, family },
    paper_bgcolor: CLEAR,
    plot_bgcolor: CLEAR,
    showlegend: false,
  };
}

/**
 * Up to three digits after the first, as in text.py.
 * @param {number} value
 */
export function figure(value) {
  const rounded = Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3));
  return number(rounded, rounded.toFixed(8).replace(/0+$/, "").split(".")[1].length);
}
