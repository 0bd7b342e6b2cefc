// A student's work, kept in the browser. Each answer is an item, so two tabs spoil nothing.

const site = new URL(".", location).pathname; // one host may serve several courses

export class Saved {
  constructor(lesson, key) {
    this.name = `lessons ${site}${lesson} ${key}`;
  }

  get value() {
    try {
      return JSON.parse(localStorage.getItem(this.name)) ?? {};
    } catch {
      return this.unstored ?? {};
    }
  }

  // Returns whether the browser has kept it.
  update(changes) {
    this.unstored = { ...this.value, ...changes };
    try {
      localStorage.setItem(this.name, JSON.stringify(this.unstored));
      return true;
    } catch {
      return false;
    }
  }

  onChangeElsewhere(act) {
    addEventListener("storage", ({ key }) => key === this.name && act(this.value));
  }
}
