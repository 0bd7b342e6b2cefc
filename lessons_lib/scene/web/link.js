// The line to Python. Gestures go out, the newest first served; frames come back.

const PATIENCE = 2000; // ms without an answer before we say so
const FRAME = 1000 / 60;

export class Link {
  constructor(model) {
    this.model = model;
    this.page = Math.random().toString(36).slice(2); // two tabs may show one widget
    this.sent = 0;
    this.answered = 0;
    this.inFlight = []; // { number, time }, oldest first
    this.waiting = null; // the newest gesture not yet sent
    this.fastest = Infinity; // the shortest round trip of this move, in ms
    this.work = 0; // how long Python takes over a gesture, in ms
    this.lastSent = 0;
    this.silent = false;
    this.resting = true; // whether the frame is the end of a move
    this.listeners = new Set();
    this.frame = this.restingFrame();
    this.arrived = []; // changes to the frame that are not shown yet, oldest first
    model.on("change:resting", () => {
      this.arrived = [];
      this.frame = this.restingFrame();
      this.resting = true;
      this.received(model.get("resting").receipt);
      this.notify(false);
    });
    model.on("msg:custom", ({ receipt, changes, binary }, buffers) => {
      if (receipt.work) this.resting = false;
      binary.forEach((key, i) => (changes[key] = floats(buffers[i])));
      this.arrived.push(changes);
      this.received(receipt);
      this.refresh ??= requestAnimationFrame(() => this.showNext());
    });
  }

  // Answers from far away come unevenly. If two come at once, the second has the next refresh.
  showNext() {
    const spare = this.fastest > 2 * FRAME ? 1 : 0;
    Object.assign(this.frame, ...this.arrived.splice(0, Math.max(1, this.arrived.length - spare)));
    this.refresh = this.arrived.length ? requestAnimationFrame(() => this.showNext()) : null;
    this.notify(false, true);
  }

  // Parts that did not change keep their identity, and so are not drawn again.
  restingFrame() {
    const frame = {};
    for (const [key, sent] of Object.entries(this.model.get("resting").frame)) {
      const part = ArrayBuffer.isView(sent) ? floats(sent) : sent;
      frame[key] = same(part, this.frame?.[key]) ? this.frame[key] : part;
    }
    return frame;
  }

  // A step of a move. A later step replaces it if it has not left yet.
  move(gesture) {
    this.waiting = gesture;
    stillTabIcon();
    this.flush();
  }

  // The end of a move, which is always sent. Returns its number.
  finish(gesture) {
    this.waiting = null;
    this.fastest = Infinity;
    return this.send(gesture, true);
  }

  // Enough gestures travel at once to fill the round trip, but never more than Python can
  // keep up with, so that no backlog plays on after the hand has stopped.
  flush() {
    if (!this.waiting) return;
    const pace = Math.max(FRAME, this.work);
    const room = this.fastest < Infinity ? Math.min(Math.ceil(this.fastest / pace) + 2, 12) : 3;
    if (this.inFlight.length >= room) return;
    const early = this.lastSent + Math.max(FRAME / 2, this.work) - performance.now();
    clearTimeout(this.pause);
    if (early > 0) {
      this.pause = setTimeout(() => this.flush(), early);
    } else {
      this.send(this.waiting, false);
      this.waiting = null;
    }
  }

  send(gesture, final) {
    const number = ++this.sent;
    this.lastSent = performance.now();
    this.inFlight.push({ number, time: this.lastSent });
    if (this.inFlight.length === 1) this.watch();
    try {
      this.model.send({ ...gesture, final, number, page: this.page });
    } catch {
      // The kernel is gone. No answer will come, and `watch` will say so.
    }
    return number;
  }

  watch() {
    clearTimeout(this.alarm);
    if (!this.inFlight.length) return;
    this.alarm = setTimeout(() => this.notify(true), PATIENCE);
  }

  received(receipt) {
    if (receipt?.page === this.page) {
      const trip = this.inFlight.find(({ number }) => number === receipt.number);
      if (trip) this.fastest = Math.min(this.fastest, performance.now() - trip.time);
      if (receipt.work) this.work += (receipt.work - this.work) / 4;
      this.answered = receipt.number;
      this.inFlight = this.inFlight.filter(({ number }) => number > receipt.number);
      this.watch();
      this.flush();
    }
  }

  notify(silent, now = false) {
    this.silent = silent;
    for (const listener of this.listeners) listener(now);
  }
}

// JupyterLab swaps the tab's icon twice for every message, which makes it flicker and costs more
// than our drawing. It finds the idle icon by its class, so during a move that goes without it.
function stillTabIcon() {
  const idle = document.querySelector("link.idle.favicon[rel=icon]");
  idle?.classList.remove("favicon");
  if (idle) setTimeout(() => idle.classList.add("favicon"), 1000);
}

function floats(view) {
  return new Float32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
}

function same(a, b) {
  if (!(a instanceof Float32Array)) return JSON.stringify(a) === JSON.stringify(b);
  return a.length === b?.length && a.every((value, i) => Object.is(value, b[i]));
}
