// A jupyterlab-slideshow deck fills the screen, and a presenter's remote always turns it.

const [WIDTH, HEIGHT] = [1280, 720]; // what a slide is written for
const ONWARD = { direction: "down", alternate: "forward" };
const BACK = { direction: "up", alternate: "back" };
const TURNS = {
  PageDown: ONWARD,
  ArrowRight: ONWARD,
  ArrowDown: ONWARD,
  PageUp: BACK,
  ArrowLeft: BACK,
  ArrowUp: BACK,
};

export function presentByRemote(app) {
  const href = new URL("slides.css", import.meta.url).href;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  const fill = () => {
    const zoom = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
    document.body.style.setProperty("--lsl-zoom", zoom);
  };
  fill();
  addEventListener("resize", fill);

  const deck = () => document.querySelector(".lsl-notebook.jp-Deck:not(.lm-mod-hidden)");
  const onKey = (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, target } = event;
    if (!(key in TURNS) || shiftKey || ctrlKey || metaKey || altKey || !deck()) return;
    if (target.closest(".jp-Dialog, .lm-Menu, .jp-ModalCommandPalette")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    app.shell.currentWidget.content.mode = "command";
    app.commands.execute("deck:go", TURNS[key]);
  };
  addEventListener("keydown", onKey, true);
  // A double-click would swap the slide for its LaTeX.
  const onDoubleClick = (event) =>
    deck() && event.target.closest(".jp-MarkdownCell") && event.stopPropagation();
  addEventListener("dblclick", onDoubleClick, true);
}
