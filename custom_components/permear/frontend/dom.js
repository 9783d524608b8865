// Building elements. Strings only ever become text nodes or attribute values, so nothing that a user wrote is markup.

/** Make an element from "tag.class.class", attributes or `on…` listeners, and children. Falsy children are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** An element stays defined until the page is loaded again, even if PERMEAR is updated meanwhile. */
export function define(name, element) {
  if (!customElements.get(name)) customElements.define(name, element);
}

export const card = (title, ...children) => h("section.card", title && h("h2", title), children);
export const note = (...children) => h("p.quiet", children);
export const chip = (text, tone = "plain") => h(`span.chip.${tone}`, text);
export const button = (text, onclick, tone = "plain") => h(`button.${tone}`, { type: "button", onclick }, text);
export const submit = (text) => h("button.primary", { type: "submit" }, text);
export const field = (label, control) => h("label.field", h("span", label), control);
export const checkbox = (label, attributes) => h("label.check", h("input", { type: "checkbox", ...attributes }), label);
export const entityLink = (entityId, text) =>
  entityId ? h("a", { href: `/permear/entities/${encodeURIComponent(entityId)}` }, text) : text;

/** `options` are pairs of value and label. */
export function select(name, options, chosen = "") {
  return h("select", { name }, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/** `onsubmit` gets the fields that are not blank. It is not called again while it runs. */
export function form(onsubmit, ...children) {
  const element = h("form", children);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await onsubmit(valuesOf(element));
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

export const valuesOf = (element) => Object.fromEntries([...new FormData(element)].filter(([, value]) => value !== ""));

export function table(headings, rows) {
  const head = h("tr", headings.map((text) => h("th", { scope: "col" }, text)));
  const body = rows.map(([first, ...rest]) => h("tr", h("th", { scope: "row" }, first), rest.map((cell) => h("td", cell))));
  return h("table", h("thead", head), h("tbody", body));
}
