// An explorer's controls as plain inputs, from `Control.describe` in explore/controls.py.

import { html, setText } from "../../../scene/web/dom.js";

// Each makes its elements, and returns the function that brings them up to date.
const KINDS = {
  slider(parent, name, link) {
    const box = html("div", { class: `lsl-control lsl-slider lsl-sets-${name}` }, parent);
    const words = html("span", { "aria-hidden": true }, box);
    const track = html("input", { type: "range" }, box);
    const typed = html("input", { type: "text", autocomplete: "off", enterkeyhint: "done" }, box);
    let shown;
    const gesture = (value) => ({ kind: "set", name, value });
    track.oninput = () => {
      typed.value = formatted(track.valueAsNumber, shown.format);
      link.move(gesture(track.valueAsNumber));
    };
    track.onchange = () => link.finish(gesture(track.valueAsNumber));
    typed.onfocus = () => typed.select();
    typed.onchange = () => link.finish(gesture(typed.value));
    return (control) => {
      const { label, low, high, step, value, format } = (shown = control);
      setText(words, label);
      Object.assign(track, { min: low, max: high, step, value, ariaLabel: label });
      typed.value = track.ariaValueText = formatted(value, format);
      typed.ariaLabel = `Type a value for ${label}`;
      typed.style.setProperty(
        "--length",
        Math.max(...[low, high].map((end) => formatted(end, format).length)),
      );
    };
  },

  toggle(parent, name, link) {
    const box = html("label", { class: "lsl-control" }, parent);
    const input = html("input", { type: "checkbox" }, box);
    const words = html("span", {}, box);
    input.onchange = () => link.finish({ kind: "set", name, value: input.checked });
    return ({ label, value }) => {
      setText(words, label);
      input.checked = value;
    };
  },

  choice(parent, name, link) {
    const box = html("label", { class: "lsl-control" }, parent);
    const words = html("span", {}, box);
    const menu = html("select", {}, box);
    menu.onchange = () => link.finish({ kind: "set", name, value: menu.value });
    return ({ label, options, value }) => {
      setText(words, label);
      if (String(options) !== String([...menu.options].map((option) => option.value))) {
        menu.replaceChildren(...options.map((option) => new Option(option, option)));
      }
      menu.value = value;
    };
  },

  button(parent, name, link) {
    const button = html(
      "button",
      { type: "button", class: `lsl-control lsl-sets-${name}` },
      parent,
    );
    button.onclick = () => link.finish({ kind: "press", name });
    return ({ label }) => setText(button, label);
  },
};

export class Controls {
  constructor(explorer, link) {
    this.link = link;
    this.row = html("div", { class: "lsl-controls" }, explorer);
  }

  show(controls) {
    const names = controls.map(({ name }) => name).join();
    if (names !== this.names) this.build(controls);
    this.names = names;
    controls.forEach((control, i) => this.updates[i](control));
  }

  build(controls) {
    this.row.replaceChildren();
    let parent;
    this.updates = controls.map(({ kind, name, group }, i) => {
      if (!group) parent = this.row;
      else if (group !== controls[i - 1]?.group)
        parent = html("div", { class: "lsl-group" }, this.row);
      return KINDS[kind](parent, name, this.link);
    });
  }
}

// `format` is like Python's: .2f or .3g.
function formatted(value, format) {
  const [, digits, kind] = format.match(/\.(\d+)~?([a-z])/) ?? [];
  const text = { f: "toFixed", e: "toExponential" }[kind] ?? "toPrecision";
  return value[text](digits).replace("-", "−");
}
