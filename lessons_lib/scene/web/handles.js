// Points that move: their elements, and the pointer and key gestures on them.

import { changeDetector, clamp, html, setAttributes } from "./dom.js";

export const ARROWS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
};
const TAB_STOPS = 30; // with more points than this, Tab visits only the selected one

// Such a key is meant for the notebook or the browser.
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

export class HandleSet {
  constructor(plot, key) {
    Object.assign(this, { plot, key, link: plot.link, elements: [], held: null });
    this.layer = html("div", {}, plot.area);
    this.layer.addEventListener("keydown", (event) => this.onKey(event));
    this.layer.addEventListener("keyup", (event) => event.key in ARROWS && this.letGoOfKey());
    this.layer.addEventListener("focusout", () => this.letGoOfKey());
    this.layer.addEventListener("focusin", ({ target }) => {
      const isNew = !this.held && target.index !== this.selected;
      if (isNew && this.style.selects) this.select(target.index);
    });
    this.othersChanged = changeDetector();
    this.styleChanged = changeDetector();
  }

  remove() {
    this.layer.remove();
    this.cloud?.remove();
  }

  // Where point i is: under the hand if it is held, else where Python last put it.
  shares(i) {
    if (i === this.held?.index) return this.held.shares;
    if (i === this.chosen[0]) return this.chosen[1];
    const d = this.plot.dimensions;
    return Array.from(this.points.subarray(i * d, (i + 1) * d));
  }

  get selected() {
    return this.held?.index ?? this.chosen[0];
  }

  draw(style, points, chosen) {
    const count = points.length / this.plot.dimensions;
    const added = style.editable && count === this.count + 1;
    Object.assign(this, { style, points, chosen, count });
    if (this.held?.until <= this.link.answered) this.held = null;
    if (this.styleChanged(style)) {
      this.layer.className = `lsl-handles lsl-${style.role} lsl-${style.shape}s`;
      this.layer.style = `--size: ${style.size}px; --opacity: ${style.opacity}`;
    }
    if (this.othersChanged(points, this.plot.space, this.selected, style.dense)) this.drawAll();
    this.position(this.elementOf(this.selected), this.selected);
    // Not every browser gives a pressed button the focus, so the pointer counts too.
    if (added && this.layer.closest(".lsl-explorer:is(:focus-within, :hover)")) this.focus();
  }

  focus(index = this.selected) {
    this.elementOf(index).focus({ preventScroll: true });
  }

  drawAll() {
    const { dense, spoken, editable, selects } = this.style;
    const wanted = dense ? 1 : this.count;
    while (this.elements.length < wanted) {
      this.elements.push(html("div", { class: "lsl-handle", role: "button" }, this.layer));
    }
    const spare = this.elements.splice(wanted);
    const hadFocus = [...spare, ...this.elements].includes(document.activeElement);
    this.elements.forEach((element, k) => {
      const i = (element.index = dense ? this.selected : k);
      const several = this.count > 1 || editable;
      setAttributes(element, {
        "aria-label": several ? `${spoken} ${i + 1}` : spoken,
        "aria-roledescription": "movable point",
        "aria-describedby": this.plot.helpId,
        "aria-current": selects && i === this.selected,
        tabindex: this.count <= TAB_STOPS || i === this.selected ? 0 : -1,
      });
      this.position(element, i);
    });
    if (selects && hadFocus && !this.held) this.focus();
    spare.forEach((element) => element.remove());
    this.cloud?.remove();
    if (dense) this.cloud = this.plot.cloud(this.style, this.points);
  }

  elementOf(i) {
    return this.elements[this.style.dense ? 0 : i];
  }

  position(element, i) {
    const [x, y] = this.plot.space.place(this.shares(i).map((share) => clamp(share, 0, 1)));
    element.style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
  }

  // The point nearest to a pixel. Of points that coincide, the selected one wins.
  nearest([x, y]) {
    const distance = (i) => {
      const [px, py] = this.plot.space.place(this.shares(i));
      return Math.hypot(px - x, py - y);
    };
    let best = { set: this, index: this.selected, distance: distance(this.selected) - 1 };
    for (let index = 0; index < this.count; index++) {
      if (distance(index) < best.distance) best = { set: this, index, distance: distance(index) };
    }
    return best;
  }

  // `to` holds null for each coordinate that has not moved, so that it keeps all its digits.
  grab(index) {
    const shares = this.shares(index);
    this.held = { index, start: shares, shares, to: shares.map(() => null) };
    this.plot.repaint();
  }

  moveBy(shift, from = this.held.start) {
    const { held } = this;
    held.shares = held.shares.map((share, k) => {
      if (!this.style.moves.includes("xyz"[k]) || (!shift[k] && held.to[k] === null)) return share;
      return (held.to[k] = clamp(from[k] + shift[k], 0, 1));
    });
    this.position(this.elementOf(held.index), held.index);
    this.link.move(this.gesture());
  }

  release() {
    this.held.until = this.link.finish(this.gesture());
  }

  select(index) {
    this.grab(index);
    this.focus(index);
    this.release();
  }

  gesture(kind = "drag", { index, to } = this.held) {
    return { kind, panel: this.plot.key, name: this.key, index, to: [...to] };
  }

  onKey(event) {
    const { index } = event.target;
    if (isShortcut(event)) return;
    if (event.key in ARROWS) {
      if (!this.keyDown) this.grab(index);
      this.keyDown = true;
      const [upright, sign] = ARROWS[event.key];
      const axis = upright * (this.plot.dimensions - 1);
      const steps = sign * (event.shiftKey ? 1 : 5);
      const shift = this.plot.layout.axes.map(({ step }, k) => (k === axis ? steps * step : 0));
      this.moveBy(shift, this.held.shares);
    } else if (["Enter", " "].includes(event.key) && !event.shiftKey) {
      this.letGoOfKey();
      this.select((index + 1) % this.count);
    } else if (["Delete", "Backspace"].includes(event.key) && this.style.editable) {
      this.letGoOfKey();
      this.link.finish(this.gesture("remove", { index, to: [] }));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  letGoOfKey() {
    if (this.keyDown) this.release();
    this.keyDown = false;
  }
}
