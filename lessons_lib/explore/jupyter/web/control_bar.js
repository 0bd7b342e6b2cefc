// The ipywidgets controls beside the picture. They work without this file, but less well.

const nameOf = (element) => element.closest(".lsl-control").className.match(/lsl-sets-(\S+)/)[1];

export function watchControls(explorer, link, model, signal) {
  const seen = new WeakSet();
  const findSliders = () => {
    for (const slider of explorer.querySelectorAll(".lsl-control.widget-slider")) {
      if (seen.has(slider)) continue;
      seen.add(slider);
      nameForScreenReaders(slider);
      const track = slider.querySelector(".noUi-target")?.noUiSlider;
      if (track) followTrack(track, nameOf(slider), link, signal);
      else model.send({ kind: "no track", name: nameOf(slider) });
    }
  };
  // The controls may come after the picture, and get their classes once they are on the page.
  const observer = new MutationObserver(findSliders);
  observer.observe(explorer, { attributeFilter: ["class"], subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  findSliders();
  sendTypedText(explorer, link, signal);
  // Any other control goes straight to Python. Ask too, so as to notice if nothing is there.
  for (const name of ["click", "change"]) {
    const ask = ({ target }) => target.closest(".lsl-control") && link.send({ kind: "ping" }, true);
    explorer.addEventListener(name, ask, { signal });
  }
}

// On its own a slider waits for each answer before it sends its next value, and so trails the
// hand. From its track, the values take the same road as a dragged point.
function followTrack(track, name, link, signal) {
  track.on("slide.lsl", ([value]) => link.move({ kind: "set", name, value }));
  track.on("change.lsl", ([value]) => link.finish({ kind: "set", name, value }));
  signal.addEventListener("abort", () => track.off(".lsl"));
}

function nameForScreenReaders(slider) {
  const label = slider.querySelector(".widget-label")?.textContent;
  slider.querySelector("[tabindex]")?.setAttribute("aria-label", label);
  const readout = slider.querySelector(".widget-readout");
  readout?.setAttribute("role", "textbox");
  readout?.setAttribute("aria-label", `Type a value for ${label}`);
}

// ipywidgets would read 1,5 as 1. So it does not hear of the typing, and Python reads the text.
function sendTypedText(explorer, link, signal) {
  let shown;
  const on = (name, act) => {
    const listener = (event) => event.target.matches(".lsl-control .widget-readout") && act(event);
    explorer.addEventListener(name, listener, { signal, capture: true });
  };
  const submit = (readout) => {
    const value = readout.textContent;
    readout.textContent = shown; // until Python has set the slider
    if (value !== shown) link.finish({ kind: "set", name: nameOf(readout), value });
  };
  on("focusin", ({ target }) => {
    shown = target.textContent;
    requestAnimationFrame(() => getSelection().selectAllChildren(target)); // typing replaces it
  });
  on("focusout", (event) => {
    event.stopPropagation();
    submit(event.target);
  });
  on("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") event.target.textContent = shown;
    const slider = event.target.closest(".lsl-control");
    event.target.blur();
    slider.querySelector("[tabindex]")?.focus();
  });
}
