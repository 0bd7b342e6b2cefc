// The cells that a student runs: an exercise to type in, and a practice problem to deal.

import { html } from "../../../scene/web/dom.js";
import { Cell } from "./cell.js";
import { Saved } from "./saved.js";
import { settings } from "./settings.js";

const NOT_KEPT =
  "This browser is not keeping your work. Download it as a notebook before you leave.";
const STOPPED = "Stopped. Look for a loop that never ends. Your work is all still here.";

function button(label, parent, act, kind = "quiet") {
  const element = html("button", { type: "button", class: `button ${kind}` }, parent, label);
  element.onclick = act;
  return element;
}

// It keeps the `text` in its editor, the last source that `ran` to its end, and that run's `status`.
export class Exercise extends Cell {
  constructor(description, runner) {
    super(description, runner);
    this.saved = new Saved(settings.name, this.key);
    this.text = this.saved.value.text ?? this.original;
    this.listing = this.element.querySelector(".source");
    if (this.text !== this.original) this.listing.textContent = this.text;
    this.outputs.ariaLive = this.explorers.length ? null : "polite";
    const tools = html("div", { class: "tools" });
    this.outputs.before(tools);
    button("Run", tools, () => this.run(this.text), "run").title = "Shift + Enter";
    button("Stop", tools, () => runner.restart(), "quiet stop");
    this.again = button("Start again", tools, () => this.startAgain(), "quiet again");
    this.saved.onChangeElsewhere(({ text }) => text === undefined || this.editor?.replace(text));
  }

  addEditor(Editor) {
    this.editor = new Editor(
      this.listing,
      this.text,
      (text) => this.edited(text),
      () => this.run(this.text),
    );
  }

  // A phone has no Ctrl + Z, so the same button brings the work back.
  startAgain() {
    const { text, discarded } = this;
    this.editor?.replace(discarded ?? this.original);
    if (discarded !== undefined || this.text === text) return;
    this.discarded = text;
    this.again.textContent = "Undo";
  }

  edited(text) {
    Object.assign(this, { text, discarded: undefined });
    this.again.textContent = "Start again";
    this.element.classList.toggle("edited", text !== this.source);
    if (!this.saved.update({ text })) this.say(NOT_KEPT);
  }

  get isWanted() {
    return this.isPersonal || super.isWanted;
  }

  get showsItsRuns() {
    return this.isPersonal;
  }

  detach() {
    super.detach();
    this.runs = 0; // that have been asked for, and have not ended
    this.element.classList.remove("running");
  }

  restore() {
    const { ran } = this.saved.value;
    if (ran !== undefined) this.run(ran, true);
  }

  async run(source, isRestoring = false) {
    if (!isRestoring) this.wasStopped = false;
    this.element.classList.toggle("running", ++this.runs > 0);
    await this.runner.run(this, source);
    this.element.classList.toggle("running", --this.runs > 0);
    this.element.classList.toggle("edited", this.text !== this.source);
    // Only now: a source that never ends must not run again by itself at the next visit.
    if (!this.runner.hasFailed) this.saved.update({ ran: source });
  }

  show(markup) {
    super.show(markup);
    const status = this.outputs.querySelector(".lsl-verdict")?.dataset.status ?? "wrong";
    if (this.isPersonal && !this.saved.update({ status })) this.say(NOT_KEPT);
    if (this.wasStopped) this.say(STOPPED);
  }

  stopped() {
    if (!this.isPersonal) return;
    if (this.saved.value.ran === this.source) this.saved.update({ ran: undefined });
    this.wasStopped = true;
    this.say(STOPPED);
  }

  // Its question has changed.
  clear() {
    if (this.text !== this.original) this.startAgain();
    this.saved.update({ ran: undefined, status: undefined });
    Object.assign(this, { source: this.original, isPersonal: false });
    this.outputs.replaceChildren();
  }
}

// It keeps, as its `text`, the source that deals the same problem again.
export class Deal extends Cell {
  constructor(description, runner) {
    super(description, runner);
    this.saved = new Saved(settings.name, this.key);
    this.say("The problem will appear when Python has started.");
    const tools = html("div", { class: "tools" }, this.element);
    button("New problem", tools, () => this.deal(this.original));
    const label = html("label", {}, tools, "or number ");
    this.number = html(
      "input",
      { type: "text", inputmode: "numeric", size: 4, autocomplete: "off" },
      label,
    );
    this.number.onchange = ({ target: { value } }) => {
      if (/^\s*\d{1,9}\s*$/.test(value)) this.deal(this.numbered(Number(value)));
      else this.say("A problem's number is a whole number, such as 482.");
    };
  }

  numbered(number) {
    return this.original.replace(/(\bdeal\("\w+")\)/, `$1, ${number})`);
  }

  async deal(source) {
    const { runner, text } = this;
    await runner.run(this, source);
    if (this.text !== text) runner.cells[runner.cells.indexOf(this) + 1]?.clear?.();
  }

  get text() {
    return this.saved.value.text ?? this.original;
  }

  get isWanted() {
    return true;
  }

  get showsItsRuns() {
    return true;
  }

  detach() {
    super.detach();
    this.source = this.text;
  }

  show(markup) {
    super.show(markup);
    const [, number] = this.outputs.textContent.match(/Problem (\d+)/) ?? [];
    if (!number) return;
    this.source = this.numbered(number);
    this.number.value = number;
    this.saved.update({ text: this.source });
  }
}
