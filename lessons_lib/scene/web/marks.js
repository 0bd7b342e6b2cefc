// Marks as SVG. Each kind turns its pixels, a list of [x, y], into one path.

import { changeDetector, html, setAttributes, svg } from "./dom.js";

const DASHES = { solid: "none", dashed: "8 5", dotted: "1 5" };
const at = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const isGap = ([x, y]) => Number.isNaN(x + y);

function strokes(pixels) {
  let path = "";
  let lifted = true;
  for (const pixel of pixels) {
    if (!isGap(pixel)) path += (lifted ? "M" : "L") + at(pixel);
    lifted = isGap(pixel);
  }
  return path;
}

function squares(pixels) {
  let path = "";
  for (let i = 0; i + 1 < pixels.length; i += 3) {
    const side = (pixels[i + 1][1] - pixels[i][1]).toFixed(1);
    if (!isGap(pixels[i + 1])) path += `M${at(pixels[i])}v${side}h${-side}v${-side}z`;
  }
  return path;
}

function dots(pixels, { size: r, shape }) {
  const d = 1.3 * r;
  let outline = `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  if (shape === "diamond") outline = `m${-d} 0l${d} ${d} ${d} ${-d} ${-d} ${-d}z`;
  else if (r < 2) outline = `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`; // looks alike, paints sooner
  return pixels.map((pixel) => (isGap(pixel) ? "" : `M${at(pixel)}${outline}`)).join("");
}

// The shaft stops inside the head, so that the tip is sharp.
function arrow([tail, tip], { width }) {
  if (!tip) return ["", ""];
  const [dx, dy] = [tip[0] - tail[0], tip[1] - tail[1]];
  const length = Math.hypot(dx, dy);
  if (!(length > 0.5)) return ["", ""];
  const share = Math.min(1, (6 + 2 * width) / length);
  const back = (side) => [tip[0] - share * (dx + side * dy), tip[1] - share * (dy - side * dx)];
  return [strokes([tail, back(0)]), strokes([tip, back(0.42), back(-0.42)])];
}

export class Shape {
  constructor(style, parent) {
    const { kind, role, opacity, width, dash, shape, text } = style;
    const isLine = kind === "line" || kind === "arrow";
    const paint = isLine
      ? { fill: "none", stroke: "currentColor", "stroke-width": width }
      : { fill: shape === "ring" ? "none" : "currentColor", "fill-opacity": opacity };
    if (isLine) paint["stroke-dasharray"] = DASHES[dash];
    if (isLine && dash === "dotted") paint["stroke-linecap"] = "round";
    if (shape === "ring") Object.assign(paint, { stroke: "currentColor", "stroke-width": 1.8 });
    if (kind === "squares") Object.assign(paint, { stroke: "currentColor", "stroke-width": 1 });
    paint["stroke-opacity"] = kind === "squares" ? 0.6 : opacity;
    this.style = style;
    this.changed = changeDetector();
    this.group = svg("g", { class: `lsl-${role}` }, parent);
    this.body = svg(kind === "text" ? "text" : "path", paint, this.group, text);
    if (kind === "arrow") {
      this.head = svg("path", { fill: "currentColor", "fill-opacity": opacity }, this.group);
    }
  }

  draw(pixels) {
    const { kind } = this.style;
    if (kind === "text") {
      [this.point] = pixels; // for labels.js
    } else if (kind === "arrow") {
      const [shaft, head] = arrow(pixels, this.style);
      this.body.setAttribute("d", shaft);
      this.head.setAttribute("d", head);
    } else {
      const trace = { line: strokes, area: strokes, squares, dots, handles: dots }[kind];
      this.body.setAttribute("d", trace(pixels, this.style));
    }
  }
}

export function legendEntry(style, parent) {
  const entry = html("span", {}, parent);
  const swatch = svg("svg", { viewBox: "0 0 26 14", "aria-hidden": true }, entry);
  const stroke = [[1, 7], [25, 7]];
  const sample = {
    line: stroke,
    arrow: stroke,
    area: [[5, 1], [21, 1], [21, 13], [5, 13]],
    squares: [[19, 1], [19, 13]],
  };
  const visible = { size: 4.5, opacity: Math.max(style.opacity, 0.3) };
  new Shape({ ...style, ...visible }, swatch).draw(sample[style.kind] ?? [[13, 7]]);
  entry.append(style.label);
}

// Thousands of dots are one picture under the marks, drawn again only when they change.
export function drawCloud(image, pixels, { size, opacity }, { width, height }) {
  const density = window.devicePixelRatio;
  setAttributes(image, { width: width * density, height: height * density });
  const pen = image.getContext("2d");
  pen.scale(density, density);
  pen.fillStyle = getComputedStyle(image).color;
  pen.globalAlpha = opacity * 0.45;
  for (const [x, y] of pixels) pen.fillRect(x - size, y - size, 2 * size, 2 * size);
}
