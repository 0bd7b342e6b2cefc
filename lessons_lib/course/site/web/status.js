// The quiet sign of what Python is doing.

import { html } from "../../../scene/web/dom.js";

export class Status {
  // `restart` stops Python and starts it again.
  constructor(restart) {
    this.element = document.querySelector(".status");
    this.words = html("span", {}, this.element);
    this.button = html("button", { type: "button" }, this.element);
    this.button.onclick = restart;
  }

  show(state, module) {
    const words = { starting: "Starting Python…", loading: `Loading ${module}…`, ready: "" };
    this.set(state, words[state]);
  }

  offerStop(isBusy) {
    if (isBusy) this.set("busy", "Python is still working.", "Stop");
    else if (document.body.dataset.python === "busy") this.show("ready");
  }

  fail(reason) {
    this.set("failed", reason, "Try again");
  }

  set(state, words, action = "") {
    document.body.dataset.python = state;
    this.words.textContent = words;
    this.button.textContent = action;
    this.button.hidden = !action;
  }
}
