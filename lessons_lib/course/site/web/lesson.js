// Brings a lesson's page to life.

import { Cell } from "./cell.js";
import { Deal, Exercise } from "./exercise.js";
import { download } from "./network.js";
import { Runner } from "./runner.js";
import { Saved } from "./saved.js";
import { settings } from "./settings.js";
import { Status } from "./status.js";

function keepVote(prediction) {
  const saved = new Saved(settings.name, prediction.dataset.key);
  const options = [...prediction.querySelectorAll(".lsl-option")];
  const restored = options[saved.value.vote];
  if (restored) restored.open = true;
  const vote = () => options.findIndex((option) => option.open);
  for (const option of options)
    option.ontoggle = () => saved.update({ vote: vote() < 0 ? undefined : vote() });
}

function offerNotebook(link, cells) {
  const offline = () =>
    (link.nextElementSibling.textContent =
      "The notebook could not be fetched. Check your connection.");
  link.onclick = async (event) => {
    event.preventDefault();
    const notebook = await download(link.href).then(
      (file) => file.json(),
      () => void offline(),
    );
    if (!notebook) return;
    for (const { index, text } of cells)
      if (text !== undefined) notebook.cells[index].source = text;
    const file = new Blob([JSON.stringify(notebook, null, 1)], {
      type: "application/x-ipynb+json",
    });
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download: link.download,
    }).click();
  };
}

// Paper has its own width and colours, and does not wait for the screen to refresh.
function followMedia(runner) {
  for (const query of ["(prefers-color-scheme: dark)", "print"]) {
    matchMedia(query).onchange = () => {
      for (const { view } of runner.explorers) {
        view.recolour();
        view.measure();
      }
    };
  }
}

document.querySelectorAll(".lsl-prediction").forEach(keepVote);

if (settings.cells.length) {
  const runner = new Runner(settings.python, new Status(() => runner.restart()));
  const cells = settings.cells.map(
    (cell) => new ({ exercise: Exercise, deal: Deal }[cell.role] ?? Cell)(cell, runner),
  );
  runner.runAll(cells);
  followMedia(runner);
  offerNotebook(document.querySelector("footer [download]"), cells);
  const exercises = cells.filter((cell) => cell instanceof Exercise);
  import("./editor.js").then(
    ({ Editor }) => exercises.forEach((exercise) => exercise.addEditor(Editor)),
    () =>
      exercises.forEach((exercise) =>
        exercise.say("The editor could not be loaded. Reload the page."),
      ),
  );
}
