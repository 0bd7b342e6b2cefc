// Work does not hang on remembering to save.

import { withStills } from "./stills.js";

const PAUSE = 1500; // ms without a change, after which the notebook is saved

export function saveOnChange(app, panel) {
  const { context } = panel;
  saveOneAtATime(context);
  let timer;
  let isStale = false; // JupyterLab's own flag forgets a change made while a save is under way
  let failed = false; // JupyterLab has then shown a dialog, and one is enough
  const save = () => {
    if (panel.isDisposed || failed || !isStale) return;
    if (!app.commands.isToggled("docmanager:toggle-autosave")) return;
    if (panel.node.matches(":active")) return soon(); // not in the middle of a drag
    if (context.contentsModel.writable) context.save().catch(() => (failed = true));
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  };
  const onChange = () => {
    isStale = true;
    soon();
  };
  context.model.contentChanged.connect(onChange, panel);
  panel.node.addEventListener("lsl-rest", onChange);
  context.saveState.connect((_, state) => {
    if (state === "started") isStale = false;
    if (state === "completed") failed = false;
  }, panel);
}

// A save that overtook a slow one would take its file for someone else's, and ask what to do.
function saveOneAtATime(context) {
  const save = context.save.bind(context);
  let latest = Promise.resolve();
  context.save = () => (latest = latest.then(save, save));
}

// JupyterLab would fetch the saved file, which is older, or gone once Binder has ended the session.
export function downloadPresentCopy(_app, panel) {
  const { context } = panel;
  context.download = async () => {
    const notebook = await withStills(context.model.toJSON(), [panel]);
    const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
    const [href, download] = [URL.createObjectURL(file), context.localPath.split("/").at(-1)];
    Object.assign(document.createElement("a"), { href, download }).click();
  };
}
