// Lays out the panels of the newest frame, once for each refresh of the screen.

import { changeDetector, html, setText } from "./dom.js";
import { FormulaPanel } from "./formulas.js";
import { Plot } from "./plot.js";
import { SteadyBox } from "./steady.js";

const HELP = "Arrow keys move it, finely with Shift. Enter goes to the next point.";
const MINOR = 1 / 3; // panels with at most this share stay in pairs on a narrow page
const TICK = 120; // ms between the moments of something that plays

// Draws what a `Link` holds into `el`, which is an element of class `lsl-explorer` or its child.
export class SceneView {
  constructor(el, link) {
    this.link = link;
    this.panels = [];
    this.rows = []; // of panels
    this.helpId = `lsl-help-${Math.random().toString(36).slice(2)}`;
    this.root = html("div", { class: "lsl-scene mathjax_ignore" }, el);
    this.footer = html("div", { class: "lsl-footer mathjax_ignore" }, el);
    this.notice = html("div", { class: "lsl-notice", role: "alert" }, this.footer);
    this.description = html("div", { class: "lsl-spoken", role: "status" }, this.root);
    html("div", { id: this.helpId, hidden: "" }, this.root, HELP);
    this.repaint = (now) => {
      if (now === true) this.draw();
      else this.pending ??= requestAnimationFrame(() => this.draw());
    };
    link.listeners.add(this.repaint);
    this.draw();
  }

  // The host's colours have changed, and a cloud of points does not follow by itself.
  recolour() {
    this.theme = Symbol();
    this.repaint();
  }

  // Fit the plots to their boxes now, without waiting for the screen to refresh.
  measure() {
    for (const { body } of this.panels) body.resize?.(body.area.getBoundingClientRect());
    this.draw();
  }

  remove() {
    this.link.listeners.delete(this.repaint);
    this.panels.forEach(discard);
    this.root.remove();
    this.footer.remove();
  }

  draw() {
    cancelAnimationFrame(this.pending);
    this.pending = null;
    const { frame, silent, inFlight, resting } = this.link;
    frame.rows.forEach((row, key) => this.drawPanel(key, row, (name) => frame[`${key}/${name}`]));
    this.panels.splice(frame.rows.length).forEach(discard);
    setText(this.notice, silent ? this.link.silence : frame.notice);
    if (this.notice.hidden !== !this.notice.textContent) this.notice.hidden = !this.notice.hidden;
    if (resting && !frame.playing) setText(this.description, frame.description);
    if (frame.playing && !inFlight.length && !this.tick) {
      this.tick = setTimeout(() => {
        this.tick = null;
        if (this.link.frame.playing && this.root.isConnected) this.link.finish({ kind: "tick" });
      }, TICK);
    }
  }

  drawPanel(key, row, part) {
    const layout = part("layout");
    const parent = (this.rows[row] ??= html("div", { class: "lsl-panels" }, this.root));
    if (this.panels[key]?.kind !== layout.kind || this.panels[key].figure.parentNode !== parent) {
      this.panels.splice(key).forEach(discard);
      this.panels.push(this.newPanel(key, layout.kind, parent));
    }
    const panel = this.panels[key];
    if (panel.layoutChanged(layout)) {
      panel.figure.style.setProperty("--share", layout.share);
      panel.figure.classList.toggle("lsl-minor", layout.share <= MINOR);
      const { element } = panel.title;
      if (element.textContent !== layout.title) panel.title.change(() => setText(element, layout.title));
      element.hidden = !layout.title;
    }
    panel.body.draw(part, { theme: this.theme, resting: this.link.resting });
  }

  newPanel(key, kind, parent) {
    const figure = html("div", { class: "lsl-panel" }, parent);
    const title = new SteadyBox(html("div", { class: "lsl-title" }, figure));
    const body = kind === "plot" ? new Plot(figure, key, this) : new FormulaPanel(figure);
    return { kind, figure, title, body, layoutChanged: changeDetector() };
  }
}

function discard({ figure, title, body }) {
  figure.remove();
  title.remove();
  body.remove();
}
