// Shows on the contents page how far the student has got in each lesson.

import { html } from "../../../scene/web/dom.js";
import { Saved } from "./saved.js";

function showProgress(item) {
  const work = (role) =>
    item.dataset.tasks
      .split(" ")
      .filter((key) => key.startsWith(`${role}/`))
      .map((key) => new Saved(item.dataset.lesson, key).value);
  const [exercises, predictions] = [work("exercise"), work("prediction")];
  const right = exercises.filter(({ status }) => status === "right").length;
  const made = predictions.filter(({ vote }) => vote !== undefined).length;
  item.querySelector(".progress")?.remove();
  if (!made && !exercises.some(({ text, status }) => text ?? status)) return;
  const line = html("p", { class: "facts progress" }, item);
  line.style.setProperty(
    "--done",
    `${(100 * (right + made)) / (exercises.length + predictions.length)}%`,
  );
  line.append(
    `Exercises right: ${right} of ${exercises.length}. Predictions made: ${made} of ${predictions.length}.`,
  );
}

// The Back button may bring this page back without loading it.
for (const event of ["pageshow", "storage"]) {
  addEventListener(event, () => document.querySelectorAll("[data-lesson]").forEach(showProgress));
}
