// One panel with axes: keeps its marks in step with the frame, and follows the pointer.

import { cubeAxes, flatAxes } from "./axes.js";
import { changeDetector, clamp, html, setAttributes, svg } from "./dom.js";
import { ARROWS, HandleSet, isShortcut } from "./handles.js";
import { placeLabels } from "./labels.js";
import { Shape, drawCloud, legendEntry } from "./marks.js";
import { SteadyBox } from "./steady.js";

const REACH = 20; // pixels within which a press takes hold of a point
const SLIP = 3; // pixels that a click may slip, and still move nothing

const isLabel = ({ style }) => style.kind === "text";

export class Plot {
  constructor(figure, key, { link, helpId, repaint }) {
    Object.assign(this, { key, link, helpId, repaint, shapes: [], handles: new Map() });
    this.area = html("div", { class: "lsl-plot" }, figure);
    this.axesLayer = svg("svg", { class: "lsl-axes", "aria-hidden": true }, this.area);
    this.marksLayer = svg("svg", { class: "lsl-marks", "aria-hidden": true }, this.area);
    this.legend = new SteadyBox(html("div", { class: "lsl-legend" }, figure));
    // A cell that is off the screen has no size yet, but a screen reader must find its points.
    Object.assign(this, { size: { width: 480, height: 300 }, em: 14 });
    this.spaceChanged = changeDetector();
    this.stylesChanged = changeDetector();
    this.legendChanged = changeDetector();
    this.area.addEventListener("pointerdown", (event) => this.onPress(event));
    this.area.addEventListener("dblclick", (event) => this.onDoubleClick(event));
    this.area.addEventListener("keydown", (event) => this.onKey(event));
    // A finger that holds a point moves it. Any other finger may scroll the page.
    const keepFinger = (event) => this.holdsPoint && event.cancelable && event.preventDefault();
    this.area.addEventListener("touchmove", keepFinger, { passive: false });
    // Otherwise the notebook would take the focus away from a pressed point.
    this.area.addEventListener("mousedown", (event) => event.stopPropagation());
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      if (this.resize(contentRect)) repaint(true);
    });
    this.observer.observe(this.area);
  }

  resize({ width, height }) {
    if (!width) return false;
    this.size = { width, height };
    this.em = parseFloat(getComputedStyle(this.area).fontSize);
    return true;
  }

  remove() {
    this.observer.disconnect();
    this.legend.remove();
  }

  draw(part, { theme }) {
    const layout = (this.layout = part("layout"));
    this.dimensions = layout.axes.length;
    if (this.spaceChanged(layout, this.size, this.view, theme)) this.drawAxes();
    const styles = part("marks");
    if (this.stylesChanged(styles)) this.restyle(styles);
    const pointsOf = ({ style }) => part(`${style.key}/points`);
    const moved = this.shapes.filter((shape) => shape.changed(pointsOf(shape), this.space));
    for (const shape of moved) shape.draw(this.pixels(pointsOf(shape)));
    if (moved.some(isLabel)) placeLabels(this.shapes.filter(isLabel), this.space.box, this.em);
    for (const style of styles.filter(({ kind }) => kind === "handles")) {
      const { key } = style;
      this.handles.get(key).draw(style, part(`${key}/points`), part(`${key}/selected`));
    }
  }

  drawAxes() {
    const { layout, size, area } = this;
    area.style.setProperty("--height", layout.height);
    area.classList.toggle("lsl-turns", this.dimensions === 3);
    if (this.dimensions === 3) {
      const label = `${layout.title || "View in three dimensions"}. Arrow keys turn it.`;
      setAttributes(area, { role: "group", "aria-label": label, tabindex: 0 });
    }
    this.axesLayer.replaceChildren();
    const axes = this.dimensions === 3 ? cubeAxes : flatAxes;
    const view = this.view ?? layout.view;
    this.space = axes(this.axesLayer, layout, size.width, size.height, this.em, view);
    const { x, y, width, height } = this.space.box;
    this.marksLayer.style = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    this.marksLayer.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  }

  restyle(styles) {
    const old = new Map(this.shapes.map((shape) => [JSON.stringify(shape.style), shape]));
    this.shapes = styles
      .filter(({ kind }) => kind !== "handles")
      .map((style) => old.get(JSON.stringify(style)) ?? new Shape(style));
    const labelsLast = [...this.shapes].sort((a, b) => isLabel(a) - isLabel(b));
    this.marksLayer.replaceChildren(...labelsLast.map(({ group }) => group));
    const keys = styles.filter(({ kind }) => kind === "handles").map(({ key }) => key);
    for (const [key, set] of this.handles) {
      if (!keys.includes(key) && this.handles.delete(key)) set.remove();
    }
    for (const key of keys) {
      if (!this.handles.has(key)) this.handles.set(key, new HandleSet(this, key));
    }
    const labelled = styles.filter(({ label }) => label);
    if (!this.legendChanged(JSON.stringify(labelled))) return;
    this.legend.change(() => {
      this.legend.element.replaceChildren();
      for (const style of labelled) legendEntry(style, this.legend.element);
    });
  }

  pixels(points) {
    const pixels = [];
    for (let i = 0; i < points.length; i += this.dimensions) {
      pixels.push(this.space.place(points, i));
    }
    return pixels;
  }

  cloud(style, points) {
    const image = html("canvas", { class: `lsl-${style.role}` });
    this.marksLayer.before(image);
    drawCloud(image, this.pixels(points), style, this.size);
    return image;
  }

  pixelOf({ clientX, clientY }) {
    const { left, top, width } = this.area.getBoundingClientRect();
    const zoom = width / this.size.width;
    return [(clientX - left) / zoom, (clientY - top) / zoom];
  }

  handleNear(event) {
    const found = [...this.handles.values()].map((set) => set.nearest(this.pixelOf(event)));
    const [best] = found.sort((a, b) => a.distance - b.distance);
    const reach = this.dimensions === 3 ? REACH / 2 : REACH; // leave room to turn the cube
    return best?.distance <= reach ? best : null;
  }

  onPress(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const near = this.handleNear(event);
    if (near) {
      const { set, index } = near;
      set.letGoOfKey();
      set.grab(index);
      set.focus(index);
      this.holdsPoint = true;
      const release = () => {
        this.holdsPoint = false;
        set.release();
      };
      this.follow(event, (dx, dy) => set.moveBy(this.space.shift(dx, dy)), release);
    } else if (this.dimensions === 3) {
      const from = this.view ?? this.layout.view;
      const undoIfScrolling = ({ type }) => type === "pointercancel" && this.turn(from, 0, 0);
      this.follow(event, (dx, dy) => this.turn(from, dx / 2, dy / 2), undoIfScrolling);
    }
  }

  follow(press, move, release) {
    press.preventDefault();
    const zoom = this.area.getBoundingClientRect().width / this.size.width;
    const { clientX, clientY } = press;
    const following = new AbortController();
    const listen = (name, act) =>
      window.addEventListener(name, (event) => event.isPrimary && act(event), {
        signal: following.signal,
        capture: true,
      });
    let moving = false;
    listen("pointermove", (event) => {
      const [dx, dy] = [event.clientX - clientX, event.clientY - clientY];
      moving ||= Math.hypot(dx, dy) > SLIP;
      if (moving) move(dx / zoom, dy / zoom);
    });
    for (const name of ["pointerup", "pointercancel"]) {
      listen(name, (event) => {
        following.abort();
        release(event);
      });
    }
    this.area.setPointerCapture(press.pointerId);
  }

  turn([azimuth, elevation], right, down) {
    this.view = [azimuth - right, clamp(elevation + down, 0, 80)];
    this.repaint();
  }

  onKey(event) {
    if (event.target !== this.area || !(event.key in ARROWS) || isShortcut(event)) return;
    const [vertical, sign] = ARROWS[event.key];
    this.turn(this.view ?? this.layout.view, vertical ? 0 : 6 * sign, vertical ? -6 * sign : 0);
    event.preventDefault();
    event.stopPropagation();
  }

  // On a point, remove it. On empty space, add one.
  onDoubleClick(event) {
    const set = [...this.handles.values()].find(({ style }) => style.editable);
    if (!set || this.dimensions === 3) return;
    const near = set.nearest(this.pixelOf(event));
    const [x, y] = this.pixelOf(event);
    set.focus(); // so that the arrow keys will move the new point
    const [x0, y0] = this.space.place([0, 0]);
    const to = this.space.shift(x - x0, y - y0);
    if (near.distance <= set.style.size + 3) {
      this.link.finish(set.gesture("remove", { index: near.index, to: [] }));
    } else if (to.every((share) => share >= 0 && share <= 1)) {
      this.link.finish(set.gesture("add", { index: 0, to }));
    }
  }
}
