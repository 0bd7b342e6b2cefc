// Puts the words in a plot beside their points: whole, inside the plot, and clear of each other.

import { clamp, setAttributes } from "./dom.js";

const LABEL_GAP = 5; // pixels
// Where a label's middle lies from its point, in halves of its width and height.
const SIDES = {
  "above right": [1, -1],
  right: [1, 0],
  above: [0, -1],
  "above left": [-1, -1],
  left: [-1, 0],
  "below right": [1, 1],
  below: [0, 1],
  "below left": [-1, 1],
};
let ruler;

function textWidth(text, font) {
  ruler ??= document.createElement("canvas").getContext("2d");
  ruler.font = font;
  return ruler.measureText(text).width + 4; // with its halo
}

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

// Each label is a `Shape` whose `point` is in pixels.
export function placeLabels(labels, box, em) {
  const placed = [];
  for (const { body, point, style } of labels) {
    const natural = textWidth(style.text, `600 ${em}px system-ui, sans-serif`);
    const width = Math.min(natural, box.width);
    const height = (1.1 * em * width) / natural;
    const on = ([right, down]) => ({
      x: clamp(point[0] + right * (LABEL_GAP + width / 2), box.x + width / 2, box.x + box.width - width / 2),
      y: clamp(point[1] + down * (LABEL_GAP + height / 2), box.y + height / 2, box.y + box.height - height / 2),
      width,
      height,
    });
    const [x, y] = point ?? [];
    const inSight = x >= box.x - 1 && x <= box.x + box.width + 1 && y >= box.y - 1 && y <= box.y + box.height + 1;
    const sides = style.side === "centre" ? [[0, 0]] : [SIDES[style.side], ...Object.values(SIDES)];
    const place = inSight && sides.map(on).find((one) => !placed.some((other) => overlap(one, other)));
    body.style.display = place ? "" : "none";
    if (!place) continue;
    placed.push(place);
    const size = height / 1.1;
    setAttributes(body, { x: place.x.toFixed(1), y: (place.y + 0.35 * size).toFixed(1), "font-size": size });
  }
}
