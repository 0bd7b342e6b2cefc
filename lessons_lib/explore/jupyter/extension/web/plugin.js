// The course's JupyterLab extension. The lessons work without it, and each part without the others.
// It leaves alone any notebook that does not mention `lessons_lib`.

import { explainErrors } from "./errors.js";
import { shareKeys } from "./keys.js";
import { downloadPresentCopy, saveOnChange } from "./saving.js";
import { presentByRemote } from "./slides.js";
import { restoreWidgets, saveWidgetsAsStills } from "./stills.js";

const NARROW = 1000; // px; below this the file list leaves a lesson too little room

function closeFileList(app) {
  if (innerWidth < NARROW) app.restored.then(() => app.shell.collapseLeft?.());
}

const FOR_THE_PAGE = [shareKeys, presentByRemote, saveWidgetsAsStills];
const FOR_A_NOTEBOOK = [
  closeFileList,
  restoreWidgets,
  saveOnChange,
  downloadPresentCopy,
  explainErrors,
];

function start(parts, ...given) {
  for (const part of parts) {
    (async () => part(...given))().catch((error) => console.warn(`${part.name} is off:`, error));
  }
}

function activate(app) {
  const panels = new Set(); // the course's open notebooks
  start(FOR_THE_PAGE, app, panels);
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel, context) {
      const adopt = () => {
        const isOurs = (cell) => cell.source.includes("lessons_lib");
        if (panels.has(panel) || !context.model.sharedModel.cells.some(isOurs)) return;
        panels.add(panel);
        panel.disposed.connect(() => panels.delete(panel));
        panel.addClass("lsl-notebook");
        start(FOR_A_NOTEBOOK, app, panel);
      };
      context.ready.then(() => {
        context.model.contentChanged.connect(adopt, panel);
        adopt();
      });
    },
  });
}

export default { id: "least-squares-live:plugin", autoStart: true, activate };
