// The picture as a PNG, for the saved notebook. It is drawn afresh, on white and at one width.

import { html } from "../../../scene/web/dom.js";
import { Link } from "../../../scene/web/link.js";
import { SceneView } from "../../../scene/web/view.js";

const STILL_WIDTH = 900;
const STILL_SCALE = 1.5;
const CAPTION = "margin:6px 0 0;padding:6px;text-align:center;font:15px system-ui;background:#fff4d6";

export async function still(live, css, caption) {
  const host = html("div", { style: "position:fixed;left:-9999px;top:0" }, document.body);
  try {
    const style = `width:${STILL_WIDTH}px;color:#212121`;
    const root = html("div", { class: "lsl-explorer", style }, host.attachShadow({ mode: "open" }));
    html("style", {}, root, css);
    const view = new SceneView(root, new Link({ ...live.link.frame, playing: false }));
    view.panels.forEach(({ body }, i) => (body.view = live.panels[i]?.body.view));
    view.measure();
    html("p", { style: CAPTION }, root, `The picture as you left it. ${caption}`);
    for (const cloud of root.querySelectorAll("canvas")) {
      cloud.replaceWith(html("img", { src: cloud.toDataURL(), style: "position:absolute;width:100%" }));
    }
    const [markup, height] = [new XMLSerializer().serializeToString(root), root.offsetHeight];
    view.remove();
    const { description } = live.link.frame;
    return { png: await rasterised(markup, height), width: STILL_WIDTH, description };
  } finally {
    host.remove();
  }
}

async function rasterised(markup, height) {
  const size = `width="${STILL_WIDTH}" height="${height}"`;
  const body = `<foreignObject ${size}>${markup}</foreignObject>`;
  const image = new Image();
  const file = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${body}</svg>`;
  image.src = `data:image/svg+xml,${encodeURIComponent(file)}`;
  await image.decode();
  const canvas = html("canvas", { width: STILL_SCALE * STILL_WIDTH, height: STILL_SCALE * height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL().split(",")[1];
}
