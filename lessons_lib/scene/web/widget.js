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
    for (let key = 0; key < Math.max(frame.panels, this.panels.length); key++) {
      this.drawPanel(key, key < frame.panels ? (name) => frame[`${key}/${name}`] : null);
    }
    this.panels.length = frame.panels;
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

  drawPanel(key, part) {
    const layout = part?.("layout");
    let panel = this.panels[key];
    if (panel?.kind !== layout?.kind) {
      const old = panel;
      panel = this.panels[key] = layout && this.newPanel(key, layout.kind);
      if (old && panel) old.figure.before(panel.figure);
      old?.figure.remove();
      old?.body.remove();
    }
    if (!panel) return;
    if (panel.layoutChanged(layout)) {
      panel.figure.style.setProperty("--share", layout.share);
      setText(panel.title, layout.title);
      panel.title.hidden = !layout.title;
    }
    panel.body.draw(part, document.body.dataset.jpThemeName);
  }

  newPanel(key, kind) {
    const figure = html("div", { class: "lsl-panel" }, this.root);
    const title = html("div", { class: "lsl-title" }, figure);
    const body = kind === "plot" ? new Plot(figure, key, this) : new FormulaPanel(figure);
    return { kind, figure, title, body, layoutChanged: changeDetector() };
  }
}

export default () => {
  let link;
  return {
    initialize({ model }) {
      link = new Link(model);
    },
    render({ el }) {
      const view = new SceneView(el, link);
      const gone = new AbortController();
      link.listeners.add(view.repaint);
      view.draw();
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
        for (const panel of view.panels) panel.body.remove();
        gone.abort();
      };
    },
  };
};
