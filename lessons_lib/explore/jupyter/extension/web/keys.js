// A key goes to the focused point, control or fold if that uses it, and otherwise to the notebook.

const OURS = ".lsl-explorer, .lsl-workbench, .lsl-prediction";
const KEYS = {
  ".lsl-handle": /^(Arrow.*|Enter| |Delete|Backspace)$/,
  ".lsl-plot": /^Arrow/,
  ".lsl-control.widget-slider [tabindex]": /^(Arrow.*|Home|End)$/,
  select: /^(Arrow.*|Enter|.)$/,
  "summary, button, [type=checkbox]": /^(Enter| )$/,
};

export function shareKeys(app) {
  const onKey = (event) => {
    const { target, key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (!target.closest?.(`${OURS}, .lsl-notebook summary`) || target.isContentEditable) return;
    const isCommand = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
    const uses = ([kind, keys]) => target.matches(kind) && keys.test(key);
    const isUsed = !isCommand && Object.entries(KEYS).some(uses);
    target.toggleAttribute("data-lm-suppress-shortcuts", isUsed);
    // Running this cell again would undo the move or the choice that was just made.
    const isUnedited = !app.shell.currentWidget?.content?.activeCell?.model.isDirty;
    if (shiftKey && key === "Enter" && target.closest(OURS) && isUnedited) {
      event.preventDefault();
      event.stopPropagation();
      app.commands.execute("notebook:move-cursor-down");
    }
  };
  addEventListener("keydown", onKey, true);
  // Two quick clicks on a hint would open its cell for editing, and show the solution.
  const onDoubleClick = (event) =>
    event.target.closest?.(".lsl-notebook summary") && event.stopPropagation();
  addEventListener("dblclick", onDoubleClick, true);
}
