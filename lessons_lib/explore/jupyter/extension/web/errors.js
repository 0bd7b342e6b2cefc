// When a cell fails, say under it what to do next, with a button that does it.

const NOTE =
  "border-left:4px solid #c98a00;background:#c98a001a;padding:.6em .9em;line-height:1.8";

export function explainErrors(app, panel) {
  const requests = new Map(); // for each cell, its latest request that has not ended
  const done = new Set(); // the cells that this kernel has run to their end
  const failed = new Set();
  const cells = () => panel.content.widgets.filter(({ model }) => model.type === "code");

  const explain = (cell, { ename, evalue }, othersWait) => {
    const name = ename === "NameError" && evalue.match(/'(\w+)'/)?.[1];
    const above = cells().slice(0, cells().indexOf(cell));
    const makesIt = ({ model }) =>
      !done.has(model.id) && model.sharedModel.source.split(/\W+/).includes(name);
    const source = name && above.find(makesIt);
    if (source && failed.has(source.model.id)) {
      const why = `<code>${name}</code> comes from a cell above, which stopped with an error.`;
      addNote(cell, `${why} Correct that cell and run it, and then run this one.`);
    } else if (source) {
      const why = `<code>${name}</code> comes from a cell above, which has not run yet.`;
      addNote(cell, why, "above", "Run the cells above, then this one");
    } else if (othersWait) {
      const why = "Python stopped at this cell. Correct it and run it again, or leave it for later.";
      addNote(cell, why, "below", "Run the cells below");
    }
  };

  const onMessage = (_, { msg: { header, parent_header: parent, metadata, content } }) => {
    if (header.msg_type === "execute_request" && metadata.cellId) {
      requests.set(metadata.cellId, header.msg_id);
    }
    if (header.msg_type !== "execute_reply") return;
    const cell = cells().find(({ model }) => requests.get(model.id) === parent.msg_id);
    if (!cell) return;
    requests.delete(cell.model.id);
    if (content.status === "ok") done.add(cell.model.id);
    if (content.status !== "error" || !content.ename) return;
    if (content.ename !== "NameError") failed.add(cell.model.id);
    const othersWait = requests.size > 0 && content.ename !== "KeyboardInterrupt";
    // The traceback comes on another channel, and the note belongs after it.
    const { future } = cell.outputArea;
    Promise.resolve(future?.done).then(() => explain(cell, content, othersWait));
  };
  const { sessionContext } = panel;
  const listen = () => sessionContext.session?.kernel?.anyMessage.connect(onMessage, panel);
  listen();
  sessionContext.kernelChanged.connect(listen, panel);
  sessionContext.statusChanged.connect((_, status) => {
    if (/starting/.test(status)) [requests, done, failed].forEach((record) => record.clear());
  }, panel);

  // One cell at a time, so that an unfinished exercise on the way does not stop the rest.
  const runEach = async (wanted) => {
    for (const cell of wanted) {
      panel.content.deselectAll();
      panel.content.activeCellIndex = panel.content.widgets.indexOf(cell);
      await app.commands.execute("notebook:run-cell");
    }
  };
  panel.node.addEventListener("click", ({ target }) => {
    if (!target.matches(".lsl-run-above, .lsl-run-below")) return;
    const here = cells().findIndex(({ node }) => node.contains(target));
    const waiting = cells().slice(0, here + 1).filter(({ model }) => !done.has(model.id));
    const above = new Set([...waiting, cells()[here]]);
    runEach(target.matches(".lsl-run-above") ? above : cells().slice(here + 1));
  });
}

function addNote(cell, why, side, label) {
  const style = "jp-mod-styled jp-mod-accept";
  const button = side ? `<button class="lsl-run-${side} ${style}">${label}</button>` : "";
  const data = { "text/html": `<div role="alert" style="${NOTE}">${why} ${button}</div>` };
  cell.model.outputs.add({ output_type: "display_data", data, metadata: {} });
}
