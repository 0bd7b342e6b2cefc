// A box of words that keeps its height while they change, so that nothing moves under the hand.

const SCALES = [1, 0.92, 0.85, 0.78, 0.72]; // of the type, tried in turn until the words fit

export class SteadyBox {
  constructor(element) {
    this.element = element;
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      if (this.height && contentRect.width) requestAnimationFrame(() => this.freeIfResized());
    });
    this.observer.observe(element);
  }

  remove() {
    this.observer.disconnect();
  }

  // Reading a size lays out the page, so call this only for a change that may need more room.
  change(act) {
    const { element } = this;
    this.freeIfResized();
    if (!element.hasChildNodes() || !element.offsetWidth) return act();
    [this.width, this.height] = [element.offsetWidth, this.measuredHeight];
    element.style.minHeight = `${this.height}px`;
    act();
    for (const scale of SCALES) {
      element.style.setProperty("--scale", scale);
      if (this.measuredHeight <= this.height + 0.5) return;
    }
  }

  get measuredHeight() {
    return parseFloat(getComputedStyle(this.element).height);
  }

  // At another width, the words have their natural size and height again.
  freeIfResized() {
    if (!this.height || [0, this.width].includes(this.element.offsetWidth)) return;
    this.height = null;
    for (const name of ["min-height", "--scale"]) this.element.style.removeProperty(name);
  }
}
