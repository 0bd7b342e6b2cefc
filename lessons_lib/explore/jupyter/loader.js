// A page never frees a module, and anywidget imports one for each widget. So each widget gets only
// this short one, and they share the painter.

function painter(source) {
  const loaded = (globalThis.lslPainters ??= new Map());
  if (!loaded.has(source)) {
    const file = new Blob([source], { type: "text/javascript" });
    loaded.set(source, import(URL.createObjectURL(file)));
  }
  return loaded.get(source);
}

export default () => {
  let web, link;
  return {
    async initialize({ model }) {
      web = await painter(model.get("painter"));
      link = web.connect(model);
    },
    render: ({ el, model }) => web.render(el, model, link),
  };
};
