// Runs the lesson's cells one at a time: all at the start, and later those that a change affects.

import { Python } from "./python.js";

const NO_PYTHON =
  "Python could not be started, or has stopped, so nothing here can be moved or checked. " +
  "You can still read and print the lesson, and what you type is kept.";

export class Runner {
  constructor(settings, status) {
    Object.assign(this, { settings, status });
    this.startPython();
  }

  startPython() {
    this.status.show("starting");
    this.isReady = this.hasFailed = false;
    this.suspects = []; // the cells to blame if Python has to be stopped now
    const onBusy = (isBusy) => this.isReady && this.status.offerStop(isBusy);
    this.python = new Python(this.settings, onBusy);
    this.queue = this.python.started.catch((error) => this.fail(error));
  }

  // The lesson's own code first, so that no mistake in a kept answer can hold up the pictures.
  runAll(cells) {
    this.cells = cells;
    for (const cell of cells) cell.detach();
    this.enqueue(async () => {
      for (const cell of cells) await this.execute(cell);
      this.isReady = true;
      this.status.show("ready");
    });
    for (const cell of cells) cell.restore();
    this.enqueue(() => {
      for (const explorer of this.explorers) explorer.replay();
      this.python.call("prepareNextVisit");
    });
  }

  restart() {
    this.python.terminate();
    for (const cell of this.suspects) cell.stopped();
    this.startPython();
    this.runAll(this.cells);
  }

  get explorers() {
    return this.cells.flatMap((cell) => cell.explorers);
  }

  enqueue(job) {
    this.queue = this.queue.then(() => this.hasFailed || job()).catch((error) => this.fail(error));
    return this.queue;
  }

  fail(error) {
    console.error(error);
    this.hasFailed = true;
    this.status.fail(NO_PYTHON);
    for (const explorer of this.explorers) explorer.explain(NO_PYTHON);
  }

  // Run a cell with a source of the student's, and then the cells that read what it sets.
  async run(cell, source) {
    await this.enqueue(() => this.cascade(Object.assign(cell, { source, isPersonal: true })));
    if (this.hasFailed) cell.say(NO_PYTHON);
  }

  async cascade(first) {
    const stale = new Set([first.index]);
    for (const cell of this.cells.filter(({ index }) => index >= first.index)) {
      if (!stale.has(cell.index)) continue;
      this.suspects = [first, cell];
      for (const index of await this.execute(cell)) {
        stale.add(index);
        this.cell(index).isAffected ||= cell.isPersonal || cell.isAffected;
      }
    }
    this.suspects = [];
  }

  // Returns the later cells that must run again.
  async execute(cell) {
    const result = await this.request("run", { index: cell.index, source: cell.source });
    cell.needs =
      result.needs ?? (result.waitsFor === undefined ? undefined : this.cell(result.waitsFor));
    if (cell.needs === undefined) cell.show(result.html);
    else if (cell.isWanted) this.provide(cell);
    return result.affects ?? [];
  }

  // Fetch the package that a cell waits for, while the rest of the page goes on working.
  async provide(cell) {
    let first = cell;
    while (first.needs?.index !== undefined) first = first.needs;
    const module = first.needs;
    if (!module) return;
    cell.say(`Loading ${module}…`);
    if (await this.load(module)) this.enqueue(() => first.needs === module && this.cascade(first));
    else
      cell.say(
        `This needs ${module}, which could not be loaded. Check your connection, and try again.`,
      );
  }

  async load(module) {
    this.status.show("loading", module);
    const hasCome = await this.python.load(module);
    this.status.show(this.isReady ? "ready" : "starting");
    return hasCome;
  }

  // Resolves to whether the gesture was answered.
  async answer(number, gesture) {
    const { needs } = await this.request("answer", { number, gesture });
    return !needs || ((await this.load(needs)) && this.answer(number, gesture));
  }

  async request(method, named) {
    const result = await this.python.request(method, named);
    for (const reply of result.replies) {
      for (const explorer of this.explorers)
        if (explorer.number === reply.explorer) explorer.receive(reply);
    }
    return result;
  }

  cell(index) {
    return this.cells.find((cell) => cell.index === index);
  }
}
