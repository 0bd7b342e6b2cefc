// JupyterLab swaps the tab's icon twice for every message, which makes it flicker and costs more
// than our drawing. It finds the idle icon by its class, so during a move that goes without it.

export function holdTabIcon() {
  const idle = document.querySelector("link.idle.favicon[rel=icon]");
  idle?.classList.remove("favicon");
  if (idle) setTimeout(() => idle.classList.add("favicon"), 1000);
}
