// What JupyterLab loads. It stands in for a bundler's entry point, so there is no build step.

{
  const plugin = new URL("plugin.js", document.currentScript.src).href;
  (window._JUPYTERLAB ??= {})["least-squares-live"] = {
    init() {},
    async get() {
      const module = await import(plugin);
      return () => ({ __esModule: true, default: module.default });
    },
  };
}
