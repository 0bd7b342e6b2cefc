// Small helpers for making elements. Text always goes in as text.

export function html(tag, attributes, parent, text) {
  return setAttributes(document.createElement(tag), attributes, parent, text);
}

export function svg(tag, attributes, parent, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return setAttributes(element, attributes, parent, text);
}

export function setAttributes(element, attributes, parent, text) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  parent?.append(element);
  return element;
}

export function setText(element, text) {
  if (element.textContent === text) return;
  if (element.firstChild) element.firstChild.data = text;
  else element.textContent = text;
}

// A function that says whether its arguments differ from those of its last call.
export function changeDetector() {
  let last = [];
  return (...now) => {
    const changed = now.some((value, i) => value !== last[i]);
    last = now;
    return changed;
  };
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
