// A panel of formulas, whose numbers change in place.

import { changeDetector, html, setText } from "./dom.js";
import { SteadyBox } from "./steady.js";

const USUAL_DIGITS = 5.5; // the width of a number, in digits

// A minus sign is wider than a digit, and a point narrower. A factor's brackets count too.
function digitsWide(text, element) {
  const sign = element.classList.contains("lsl-term") ? 1.8 : 0;
  if (text[0] !== "−") return sign + text.length - 0.5;
  return text.length - 1.5 + (sign || (element.classList.contains("lsl-factor") ? 2.7 : 1.4));
}

export class FormulaPanel {
  constructor(figure) {
    this.body = html("div", { class: "lsl-formulas" }, figure);
    this.box = new SteadyBox(this.body);
    this.markupChanged = changeDetector();
    this.numbersChanged = changeDetector();
  }

  remove() {
    this.box.remove();
  }

  // During a move a number may take more room but gives none back, so its neighbours keep still.
  draw(part, { resting }) {
    const [markup, texts] = [part("markup"), part("numbers")];
    const isNew = this.markupChanged(markup);
    if (!this.numbersChanged(texts, resting) && !isNew) return;
    const needed = (text, i) => Math.max(digitsWide(text, this.numbers[i]), USUAL_DIGITS);
    const misfit = (text, i) =>
      resting ? needed(text, i) !== this.widths[i] : needed(text, i) > this.widths[i];
    if (!isNew && !texts.some(misfit)) return this.write(texts);
    this.box.change(() => {
      if (isNew) this.build(markup);
      this.widths = texts.map((text, i) =>
        Math.max(needed(text, i), isNew || resting ? 0 : this.widths[i]),
      );
      this.widths.forEach((width, i) => this.numbers[i].style.setProperty("--digits", width));
      this.write(texts);
    });
  }

  build(markup) {
    this.body.innerHTML = markup; // escaped in frames.py
    this.numbers = this.body.querySelectorAll(".lsl-number");
    for (const number of this.numbers) {
      html("span", { class: "lsl-sign" }, number);
      html("span", {}, number);
    }
  }

  write(texts) {
    texts.forEach((text, i) => {
      const [sign, digits] = this.numbers[i].children;
      const negative = text[0] === "−";
      setText(sign, negative ? "−" : "");
      setText(digits, negative ? text.slice(1) : text);
      this.numbers[i].classList.toggle("lsl-negative", negative);
    });
  }
}
