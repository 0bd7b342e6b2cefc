// JupyterLab never frees a closed comm. Its handlers would keep the widget and its elements too.

export async function releaseClosedComms(picture) {
  const found = picture.get("widget_ids").map(async (id) => picture.widget_manager.get_model(id));
  for (const { value: model } of await Promise.allSettled(found)) {
    const comm = model?.comm;
    model?.once("comm:close", () => {
      comm?.on_msg(Function.prototype);
      comm?.on_close(Function.prototype);
    });
  }
}
