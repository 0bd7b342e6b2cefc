// What the build does for a ready-made output, done for a live one: formulas and links.

import { formulaHtml } from "./formula.mjs";
import { settings } from "./settings.js";

export async function finishOutputs(outputs) {
  for (const table of outputs.querySelectorAll("table")) table.tabIndex = 0;
  for (const link of outputs.querySelectorAll('a[href*=".ipynb"]')) {
    const [path, anchor = ""] = link.getAttribute("href").split(/(?=#)/);
    if (path in settings.links) link.href = settings.links[path] + anchor;
    else if (!path.includes(":")) link.replaceWith(...link.childNodes);
  }
  if (!outputs.querySelector("tex-source")) return;
  const { default: katex } = await import("katex");
  for (const place of outputs.querySelectorAll("tex-source")) {
    const isDisplayed = place.getAttribute("mode") === "display";
    place.outerHTML = formulaHtml(katex, place.textContent, isDisplayed, { throwOnError: false });
  }
}
