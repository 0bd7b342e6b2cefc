// The ipywidgets controls beside the picture.
//
// On its own a slider waits for each answer before it sends its next value, and so trails the
// hand. Ours tell Python only where they came to rest; on the way there, their values take the
// same road as a dragged point.

function watchControls(explorer, link, signal) {
  const heard = new WeakSet();
  const adopt = () => {
    for (const slider of explorer.querySelectorAll(".lsl-control.widget-slider")) {
      const track = slider.querySelector(".noUi-target")?.noUiSlider;
      if (!track || heard.has(track)) continue;
      heard.add(track);
      const name = slider.className.match(/lsl-sets-(\S+)/)[1];
      const label = slider.querySelector(".widget-label").textContent;
      const keys = { "data-lm-suppress-shortcuts": "" };
      furnish(slider.querySelector(".noUi-handle"), { "aria-label": label, ...keys });
      furnish(slider.querySelector(".widget-readout"), {
        role: "textbox",
        "aria-label": `Type a value for ${label}`,
      });
      track.on("slide.lsl", ([value]) => link.move({ kind: "set", name, value }));
      track.on("change.lsl", ([value]) => link.finish({ kind: "set", name, value }));
      signal.addEventListener("abort", () => track.off(".lsl"));
    }
  };
  // The controls come after the picture, and get their classes once they are on the page.
  const observer = new MutationObserver(adopt);
  for (const child of explorer.querySelectorAll(":scope > .lsl-drawer")) {
    observer.observe(child, { attributeFilter: ["class"], subtree: true });
  }
  adopt();
  signal.addEventListener("abort", () => observer.disconnect());
  // Any other control goes straight to Python. Ask too, so as to notice if nothing is there.
  for (const name of ["click", "change"]) {
    const ask = ({ target }) => target.closest(".lsl-control") && link.send({ kind: "ping" }, true);
    explorer.addEventListener(name, ask, { signal });
  }
}
