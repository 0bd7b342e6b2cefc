// An explorer in the page: drawn at once from a ready-made frame, and alive once Python has run
// its cell. Gestures that come before that wait for it.

import { html } from "../../../scene/web/dom.js";
import { Link } from "../../../scene/web/link.js";
import { SceneView } from "../../../scene/web/view.js";
import { Controls } from "./controls.js";
import { fromJson } from "./messages.js";

const STARTING = "Python is still starting. The picture will follow in a moment.";
const BUSY = "Python is still working. If it does not finish, press Stop.";

export const firstReply = (element) => fromJson(element.querySelector("script").textContent);

export class Explorer {
  constructor(element, cell) {
    const { frame, controls } = firstReply(element);
    Object.assign(this, { element, cell, waiting: [], history: [] });
    element.replaceChildren();
    this.link = new Link(frame, (gesture) => this.post(gesture), STARTING);
    this.view = new SceneView(html("div", {}, element), this.link);
    this.controls = new Controls(element, this.link);
    this.controls.show(controls);
  }

  get isAlive() {
    return this.number !== undefined;
  }

  // Its cell has run, and made the explorer that sent this reply.
  attach(reply) {
    this.number = reply.explorer;
    this.history = [];
    this.link.silence = BUSY;
    this.receive(reply);
    this.element.toggleAttribute("data-alive", true);
    for (const gesture of this.waiting.splice(0)) this.post(gesture);
    if (this.link.inFlight.length) this.link.send({ kind: "ping" }, true); // some were lost to Stop
  }

  // Python is starting again. The moves made so far will be repeated.
  detach() {
    this.number = undefined;
    this.toReplay ??= this.history;
    this.element.toggleAttribute("data-alive", false);
    this.explain(STARTING);
  }

  replay() {
    for (const gesture of this.toReplay ?? []) this.link.finish(gesture);
    this.toReplay = null;
  }

  // What to say to a hand that gets no answer.
  explain(reason) {
    this.link.silence = reason;
    this.link.notify(this.link.silent);
  }

  async post(gesture) {
    if (!this.isAlive) {
      this.waiting.push(gesture);
      if (gesture.final) this.cell.want();
      return;
    }
    const { runner } = this.cell;
    const isAnswered = await runner
      .answer(this.number, gesture)
      .catch((error) => runner.fail(error));
    if (isAnswered && gesture.final) this.history.push(gesture);
  }

  receive(reply) {
    this.link.receive(reply);
    // With more on their way, a slider would jump back under the hand.
    if (reply.controls && !this.link.inFlight.length) this.controls.show(reply.controls);
  }
}
