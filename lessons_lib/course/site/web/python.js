// The page's end of the line to worker.js.

import { fromJson } from "./messages.js";

const PATIENCE = 1500; // ms of silence after which Python counts as busy

export class Python {
  // `onBusy(isBusy)` tells of a request that takes long, such as an endless loop.
  constructor(settings, onBusy) {
    this.onBusy = onBusy;
    this.calls = new Map();
    this.count = 0;
    this.requests = 0;
    this.loads = new Map();
    this.worker = new Worker(settings.worker, { type: "module" });
    this.worker.onmessage = ({ data: { id, value, error } }) => {
      const { resolve, reject } = this.calls.get(id);
      this.calls.delete(id);
      if (error) reject(new Error(error));
      else resolve(value);
    };
    this.worker.onerror = () => this.calls.forEach(({ reject }) => reject(new Error("No worker")));
    this.started = this.call("start", { ...settings, base: document.baseURI });
  }

  call(action, argument) {
    const id = ++this.count;
    this.worker.postMessage({ id, action, argument });
    return new Promise((resolve, reject) => this.calls.set(id, { resolve, reject }));
  }

  // Calls a method of `Session` in host/session.py.
  async request(method, named) {
    if (!this.requests++) this.watch();
    try {
      return fromJson(await this.call("request", JSON.stringify([method, named])));
    } finally {
      this.requests--;
      this.onBusy(false);
      this.watch();
    }
  }

  watch() {
    clearTimeout(this.alarm);
    if (this.requests) this.alarm = setTimeout(() => this.onBusy(true), PATIENCE);
  }

  // Resolves to whether the module has come. One that has not is tried afresh the next time.
  load(module) {
    if (!this.loads.has(module)) {
      const failed = () => !this.loads.delete(module);
      this.loads.set(
        module,
        this.call("load", module).then(() => true, failed),
      );
    }
    return this.loads.get(module);
  }

  // Only this ends a loop: to interrupt it would take headers that a static host does not send.
  terminate() {
    clearTimeout(this.alarm);
    this.worker.terminate();
  }
}
