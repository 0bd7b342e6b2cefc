// A widget dies with its kernel. So the file holds a picture of it, which any viewer can show,
// trusted or not. A reloaded page swaps that for the widget, if it is still alive.

const VIEW = "application/vnd.jupyter.widget-view+json";
const NOT_LIVE = "To make this live, click in its cell and press Shift + Enter.";

function* outputsOf(panel) {
  for (const cell of panel.content.widgets) {
    const { outputs } = cell.model;
    for (let index = 0; index < (outputs?.length ?? 0); index++) {
      yield { cell, index, output: outputs.get(index) };
    }
  }
}

async function stillOf(view, panels) {
  for (const { cell, index, output } of [...panels].flatMap((panel) => [...outputsOf(panel)])) {
    if (output.data[VIEW]?.model_id !== view.model_id) continue;
    const scene = cell.outputArea?.widgets[index]?.node.querySelector(".lsl-scene");
    return scene?.still?.(NOT_LIVE).catch(() => null); // from ../../web/still.js
  }
}

function saved(output, still) {
  const [data, metadata] = [{ "text/plain": NOT_LIVE }, { widget: output.data[VIEW] }];
  if (still) {
    data["text/plain"] = `${still.description}\n${NOT_LIVE}`;
    data["image/png"] = still.png;
    metadata["image/png"] = { width: still.width };
  }
  return { ...output, data, metadata };
}

export async function withStills(notebook, panels) {
  if (notebook.metadata.widgets) return notebook; // its owner has chosen JupyterLab's own way
  const convert = async (output) =>
    output.data?.[VIEW] ? saved(output, await stillOf(output.data[VIEW], panels)) : output;
  const cells = [];
  for (const cell of notebook.cells) {
    const outputs = cell.outputs && (await Promise.all(cell.outputs.map(convert)));
    cells.push(outputs ? { ...cell, outputs } : cell);
  }
  return { ...notebook, cells };
}

export function saveWidgetsAsStills(app, panels) {
  const { contents } = app.serviceManager;
  const save = contents.save.bind(contents);
  contents.save = async (path, file) => {
    const isOurs = [...panels].some(({ context }) => context.path === path);
    if (!isOurs || !file?.content?.cells) return save(path, file);
    return save(path, { ...file, content: await withStills(file.content, panels) });
  };
}

export async function restoreWidgets(_app, panel) {
  const replace = ({ cell, index }, output) => cell.model.outputs.set(index, output);
  if (panel.model.getMetadata("widgets")) return;
  // A file that was saved without this extension holds the widget's id alone.
  for (const place of outputsOf(panel)) {
    if (place.output.data[VIEW]) replace(place, saved(place.output.toJSON()));
  }
  await panel.sessionContext.ready;
  const reply = await panel.sessionContext.session?.kernel?.requestCommInfo({});
  for (const place of outputsOf(panel)) {
    const { widget } = place.output.metadata;
    if (!place.cell.model.trusted || !reply?.content.comms?.[widget?.model_id]) continue;
    replace(place, { ...place.output.toJSON(), data: { [VIEW]: widget }, metadata: {} });
  }
}
