// Builds elements. Text only ever enters as text nodes and attribute values, so no name can be markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

/** Replaces an element's children. Lists are flattened, and what is false, null or undefined is left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

/** An attribute whose value is a function listens for the event of that name. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(text, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, text);
}
