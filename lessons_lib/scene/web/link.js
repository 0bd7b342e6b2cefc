// The line to Python. Gestures go out, the newest first served; frames come back.

const TIMEOUT = 2000; // ms without an answer before we say so
const FRAME = 1000 / 60;

export class Link {
  // `post` carries a gesture to `Controller.answer`, and the host hands each reply to `receive`.
  // `silence` is what to say when none comes.
  constructor(frame, post, silence) {
    Object.assign(this, { post, silence });
    this.page = Math.random().toString(36).slice(2); // two tabs may show one widget
    this.sent = 0;
    this.answered = 0;
    this.inFlight = []; // { number, time }, oldest first
    this.waiting = null; // the newest gesture not yet sent
    this.fastest = Infinity; // the shortest round trip of this move, in ms
    this.work = 0; // how long Python takes over a gesture, in ms
    this.lastSent = 0;
    this.listeners = new Set();
    this.frame = {};
    this.receive({ frame });
  }

  receive({ receipt, frame, changes }) {
    if (frame) {
      this.arrived = []; // changes to the frame that are not shown yet, oldest first
      this.frame = keepingUnchanged(decoded(frame), this.frame);
      this.resting = true; // whether the frame is the end of a move
      this.acknowledge(receipt);
      this.notify(false);
    } else {
      if (receipt.work) this.resting = false;
      this.arrived.push(decoded(changes));
      this.acknowledge(receipt);
      this.refresh ??= requestAnimationFrame(() => this.showNext());
    }
  }

  // Answers from far away come unevenly. If two come at once, the second has the next refresh.
  showNext() {
    const spare = this.fastest > 2 * FRAME ? 1 : 0;
    Object.assign(this.frame, ...this.arrived.splice(0, Math.max(1, this.arrived.length - spare)));
    this.refresh = this.arrived.length ? requestAnimationFrame(() => this.showNext()) : null;
    this.notify(false, true);
  }

  // A step of a move. A later step replaces it if it has not left yet.
  move(gesture) {
    this.waiting = gesture;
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
      this.post({ ...gesture, final, number, page: this.page });
    } catch {
      // Python is gone. No answer will come, and `watch` will say so.
    }
    return number;
  }

  watch() {
    clearTimeout(this.alarm);
    if (!this.inFlight.length) return;
    this.alarm = setTimeout(() => this.notify(true), TIMEOUT);
  }

  acknowledge(receipt) {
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

// Coordinates come as the bytes of float32 numbers.
function decoded(parts) {
  const read = ([key, part]) => [key, ArrayBuffer.isView(part) ? floats(part) : part];
  return Object.fromEntries(Object.entries(parts).map(read));
}

// Parts that did not change keep their identity, and so are not drawn again.
function keepingUnchanged(frame, before) {
  for (const key in frame) if (same(frame[key], before[key])) frame[key] = before[key];
  return frame;
}

function floats(view) {
  return new Float32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
}

function same(a, b) {
  if (!(a instanceof Float32Array)) return JSON.stringify(a) === JSON.stringify(b);
  return a.length === b?.length && a.every((value, i) => Object.is(value, b[i]));
}
