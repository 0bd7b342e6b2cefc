// The widget: lays out the panels of the newest frame, once for each refresh of the screen.

const SILENCE =
  "Python is not answering: the kernel is busy or has stopped. " +
  "If it was restarted, run the cells down to this one again.";
const HELP =
  "Arrow keys move it, finely with Shift. Page Down and Page Up go to the other points.";
const BEAT = 120; // ms between the moments of something that plays

class FormulaPanel {
  constructor(figure) {
    this.body = html("div", { class: "lsl-formulas" }, figure);
    this.markupChanged = changeDetector();
  }

  remove() {}

  draw(part) {
    if (this.markupChanged(part("markup"))) {
      this.body.innerHTML = part("markup"); // escaped in frames.py
      this.numbers = this.body.querySelectorAll(".lsl-number");
    }
    part("numbers").forEach((text, i) => setText(this.numbers[i], text));
  }
}

class SceneView {
  constructor(el, link) {
    this.link = link;
    this.panels = [];
    this.bands = []; // one for each row of panels
    this.helpId = `lsl-help-${Math.random().toString(36).slice(2)}`;
    this.root = html("div", { class: "lsl-scene mathjax_ignore" }, el);
    this.notice = html("div", { class: "lsl-notice", role: "alert" }, this.root);
    this.description = html("div", { class: "lsl-spoken", role: "status" }, this.root);
    html("div", { id: this.helpId, hidden: "" }, this.root, HELP);
    this.repaint = (now) => {
      if (now === true) this.draw();
      else this.pending ??= requestAnimationFrame(() => this.draw());
    };
  }

  draw() {
    cancelAnimationFrame(this.pending);
    this.pending = null;
    const { frame, silent, inFlight, resting } = this.link;
    frame.rows.forEach((row, key) => this.drawPanel(key, row, (name) => frame[`${key}/${name}`]));
    this.panels.splice(frame.rows.length).forEach(discard);
    setText(this.notice, silent ? SILENCE : frame.notice);
    if (this.notice.hidden !== !this.notice.textContent) this.notice.hidden = !this.notice.hidden;
    if (resting && !frame.playing) setText(this.description, frame.description);
    if (frame.playing && !inFlight.length && !this.beat) {
      this.beat = setTimeout(() => {
        this.beat = null;
        if (this.link.frame.playing && this.root.isConnected) this.link.finish({ kind: "tick" });
      }, BEAT);
    }
  }

  drawPanel(key, row, part) {
    const layout = part("layout");
    const band = (this.bands[row] ??= html("div", { class: "lsl-band" }, this.root));
    if (this.panels[key]?.kind !== layout.kind || this.panels[key].figure.parentNode !== band) {
      this.panels.splice(key).forEach(discard);
      this.panels.push(this.newPanel(key, layout.kind, band));
    }
    const panel = this.panels[key];
    if (panel.layoutChanged(layout)) {
      panel.figure.style.setProperty("--share", layout.share);
      setText(panel.title, layout.title);
      panel.title.hidden = !layout.title;
    }
    panel.body.draw(part, document.body.dataset.jpThemeName);
  }

  newPanel(key, kind, band) {
    const figure = html("div", { class: "lsl-panel" }, band);
    const title = html("div", { class: "lsl-title" }, figure);
    const body = kind === "plot" ? new Plot(figure, key, this) : new FormulaPanel(figure);
    return { kind, figure, title, body, layoutChanged: changeDetector() };
  }
}

function discard({ figure, body }) {
  figure.remove();
  body.remove();
}

export function render(el, link) {
  const view = new SceneView(el, link);
  const gone = new AbortController();
  link.listeners.add(view.repaint);
  view.draw();
  requestAnimationFrame(() => setTimeout(() => greetCompany(link.model)));
  const theme = new MutationObserver(view.repaint);
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  // The controls can be found only once the picture is on the page.
  const arrival = new ResizeObserver(() => {
    const explorer = el.closest(".lsl-explorer");
    if (!explorer) return;
    arrival.disconnect();
    watchControls(explorer, link, gone.signal);
  });
  arrival.observe(view.root);
  return () => {
    link.listeners.delete(view.repaint);
    for (const observer of [theme, arrival]) observer.disconnect();
    view.panels.forEach(discard);
    gone.abort();
  };
}
