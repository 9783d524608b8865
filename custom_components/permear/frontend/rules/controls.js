// The controls of the form for a rule. One that has a name is a field of the rule, unless it is out of sight.

import { checkbox, field, h, select } from "../dom.js";
import { timePicker } from "../pickers/picker.js";

/** @import { App } from "../app.js" */
/** @import { Attributes, Child } from "../dom.js" */
/** @import { Fields, Options } from "./types.js" */

const LISTS = /^(weekdays|(other_)?(not_)?state|any_\w+)$/;

/**
 * Return the fields that are filled in within an element.
 * @param {Element} parent
 */
export function fieldsIn(parent) {
  /** @type {Fields} */
  const fields = {};
  for (const control of parent.querySelectorAll("[name]:enabled:not([type=checkbox]:not(:checked))")) {
    const { name, value } = /** @type {HTMLInputElement} */ (control);
    if (name && value.trim()) fields[name] = LISTS.test(name) ? [...listOf(fields[name]), value.trim()] : value;
  }
  return fields;
}

/** @param {Fields[string]} value */
export const listOf = (value) => (Array.isArray(value) ? value : []);

/**
 * @param {string} name
 * @param {string} value
 */
export const constant = (name, value) => h("input", { type: "hidden", name, value });

/** @param {Child[]} children */
export const row = (...children) => h("div.fields", children);

/**
 * Return a part of the form that can be put out of sight, and keeps what was typed meanwhile.
 * @param {Child[]} children
 */
export const part = (...children) => /** @type {HTMLFieldSetElement} */ (h("fieldset.stack", children));

/**
 * @param {HTMLFieldSetElement} element
 * @param {boolean} isShown
 */
export function show(element, isShown) {
  element.hidden = element.disabled = !isShown;
}

/**
 * Call a function now, and whenever something within an element is changed.
 * @param {Element} element
 * @param {() => void} update
 */
export function follow(element, update) {
  element.addEventListener("input", update);
  update();
}

/** Makes labelled controls that begin with a rule's values. */
export class Controls {
  /**
   * @param {App} app
   * @param {Fields} fields
   */
  constructor(app, fields) {
    this.app = app;
    this.fields = fields;
  }

  /** @param {string} name */
  text(name) {
    return String(this.fields[name] ?? "");
  }

  /** @param {string} name */
  label(name) {
    return this.app.t(`rules.field.${name}`);
  }

  /**
   * @param {string} name
   * @param {Attributes} attributes
   */
  input(name, attributes, label = this.label(name)) {
    return field(label, h("input", { name, value: this.text(name), autocomplete: "off", ...attributes }));
  }

  /** @param {string} name */
  time(name, { required = false, label = this.label(name) } = {}) {
    return timePicker(this.app, { name, label, required }, this.text(name));
  }

  /**
   * @param {string} name
   * @param {string | null} unit
   */
  number(name, unit = null, label = this.label(name)) {
    return this.input(name, { type: "number", step: "any" }, unit ? `${label} (${unit})` : label);
  }

  /**
   * @param {string} name
   * @param {Options} options
   */
  choice(name, options, otherwise = "") {
    return field(this.label(name), select(name, options, this.text(name) || otherwise));
  }

  /**
   * Return a checkbox for each value of a list.
   * @param {string} name
   * @param {Options} options
   */
  ticks(name, options, label = this.label(name)) {
    const ticked = listOf(this.fields[name]);
    const boxes = options.map(([value, text]) => checkbox(text, { name, value, checked: ticked.includes(value) }));
    return h("div.ticks", { role: "group", "aria-label": label }, boxes);
  }

  /**
   * Keep the form from being saved while every control within an element is blank.
   * @param {HTMLElement} element
   * @param {string} complaint
   */
  needsOne(element, complaint) {
    const isBlank = () =>
      ![...element.querySelectorAll("input")].some((each) => (each.type === "checkbox" ? each.checked : each.value.trim()));
    follow(element, () => element.querySelector("input")?.setCustomValidity(isBlank() ? complaint : ""));
    return element;
  }
}
