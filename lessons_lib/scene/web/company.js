// The ipywidgets around the picture, which Python lists by their model ids.

// Once the picture is on the screen, open the drawer of controls.
async function greetCompany(picture) {
  const found = picture.get("company").map((id) => picture.widget_manager.get_model(id));
  for (const { value: model } of await Promise.allSettled(found)) {
    if (model?.comm) releaseOnClose(model, model.comm);
    if (model?.get("_model_name") !== "StackModel") continue;
    model.set("selected_index", 0);
    model.save_changes(); // or a reconnection would shut it again
  }
}

// JupyterLab never frees a closed comm. Its handlers would keep the widget and its elements too.
function releaseOnClose(model, comm) {
  model.once("comm:close", () => {
    comm.on_msg(Function.prototype);
    comm.on_close(Function.prototype);
  });
}
