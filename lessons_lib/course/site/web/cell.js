// A code cell that runs by itself. Its ready-made outputs stay until a student's work affects it.

import { html } from "../../../scene/web/dom.js";
import { Explorer, firstReply } from "./explorer.js";
import { finishOutputs } from "./outputs.js";

export class Cell {
  constructor({ index, key, source }, runner) {
    Object.assign(this, { index, key, original: source, runner });
    this.element = document.querySelector(`[data-cell="${index}"]`);
    this.outputs = this.element.querySelector(".outputs");
    const pictures = this.outputs.querySelectorAll(".lsl-explorer");
    this.explorers = [...pictures].map((element) => new Explorer(element, this));
    const approach = ([{ isIntersecting }]) =>
      (this.isNear = isIntersecting) && this.isWanted && this.want();
    new IntersectionObserver(approach, { rootMargin: "50% 0px" }).observe(this.element);
  }

  // Python is starting, and knows nothing of this cell.
  detach() {
    Object.assign(this, {
      source: this.original,
      isPersonal: false,
      isAffected: false,
      needs: undefined,
    });
    for (const explorer of this.explorers) explorer.detach();
  }

  restore() {}

  stopped() {}

  // Whether it is worth fetching a large package for.
  get isWanted() {
    return this.isNear && (this.isPersonal || this.isAffected || this.explorers.length > 0);
  }

  get showsItsRuns() {
    return this.isAffected;
  }

  want() {
    this.runner.provide(this);
  }

  show(markup) {
    const fresh = html("div", {});
    fresh.innerHTML = markup; // escaped in host/
    const pictures = [...fresh.querySelectorAll(".lsl-explorer")];
    const replies = pictures.map(firstReply);
    const before = this.explorers;
    const failure = fresh.querySelector(".error");
    if (this.showsItsRuns || (failure && pictures.length < before.length)) {
      this.explorers = pictures.map((element, i) => before[i] ?? new Explorer(element, this));
      pictures.forEach((element, i) => element.replaceWith(this.explorers[i].element));
      for (const gone of before.slice(pictures.length)) gone.view.remove();
      this.outputs.replaceChildren(...fresh.childNodes);
      finishOutputs(this.outputs);
    }
    this.note?.remove();
    replies.forEach((reply, i) => this.explorers[i]?.attach(reply));
  }

  say(words) {
    this.note?.remove();
    this.note = html("p", { class: "note", role: "status" }, null, words);
    this.outputs.before(this.note);
    for (const explorer of this.explorers) if (!explorer.isAlive) explorer.explain(words);
  }
}
