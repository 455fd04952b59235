// Builds elements. Strings only ever become text nodes, so users' text stays text.

function build(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The pages' security policy forbids a style attribute, but not this.
    else if (name === "style")
      Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

// `tag` may carry classes, as in "p.notice.error".
function maker(create) {
  return (tag, ...rest) => {
    const [name, ...classes] = tag.split(".");
    const properties = rest[0]?.constructor === Object ? rest.shift() : {};
    const element = build(create(name), properties, rest);
    if (classes.length) element.classList.add(...classes);
    return element;
  };
}

export const html = maker((name) => document.createElement(name));
export const svg = maker((name) => document.createElementNS("http://www.w3.org/2000/svg", name));

// Replaces an element's children. Arrays are flattened, and null and false left out.
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.flat(Infinity).filter((child) => child != null && child !== false),
  );
  return element;
}

export const range = (length) => Array.from({ length }, (_, i) => i);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
