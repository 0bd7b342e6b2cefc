// Joins the painter to an anywidget model.

import { Link } from "../../../scene/web/link.js";
import { SceneView } from "../../../scene/web/view.js";
import { releaseClosedComms } from "./closed_comms.js";
import { watchControls } from "./control_bar.js";
import { still } from "./still.js";
import { holdKernelStatus } from "./kernel_status.js";

const SILENCE =
  "Python is not answering: the kernel is busy or has stopped. " +
  "If it was restarted, run this cell again.";

export function connect(model) {
  const post = (gesture) => {
    if (!gesture.final) holdKernelStatus(model.widget_manager?.kernel);
    model.send(gesture);
  };
  const link = new Link(model.get("resting").frame, post, SILENCE);
  model.on("change:resting", () => link.receive(model.get("resting")));
  model.on("msg:custom", ({ receipt, changes, binary }, buffers) => {
    binary.forEach((key, i) => (changes[key] = buffers[i]));
    link.receive({ receipt, changes });
  });
  return link;
}

export function render(el, model, link) {
  const view = new SceneView(el, link);
  const gone = new AbortController();
  // The extension saves the notebook after each move, and asks for a picture to put in it.
  let lastStill = null;
  view.root.still = (caption) => (lastStill ??= still(view, model.get("_css"), caption));
  const onRest = () => {
    lastStill = null;
    el.dispatchEvent(new Event("lsl-rest", { bubbles: true }));
  };
  model.on("change:resting", onRest);
  const theme = new MutationObserver(() => view.recolour());
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  // The controls can be found only once the picture is on the page.
  const arrival = new ResizeObserver(() => {
    const explorer = el.closest(".lsl-explorer");
    if (!explorer) return;
    arrival.disconnect();
    watchControls(explorer, link, model, gone.signal);
  });
  arrival.observe(view.root);
  requestAnimationFrame(() => setTimeout(() => releaseClosedComms(model)));
  return () => {
    for (const observer of [theme, arrival]) observer.disconnect();
    model.off("change:resting", onRest);
    view.remove();
    gone.abort();
  };
}
