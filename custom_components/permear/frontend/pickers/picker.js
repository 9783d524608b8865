// Home Assistant's own pickers, as controls of a plain form. Each gives the form its value as text, and fires "input".

import { button, fill, h } from "../dom.js";
import { loadPickers } from "./loading.js";

/** @import { App } from "../app.js" */
/** @typedef {{ name: string, label: string, required?: boolean }} Field */
/** @typedef {{ days?: number, hours?: number, minutes?: number, seconds?: number }} Duration */

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/**
 * @param {App} app
 * @param {Field} field
 * @param {string} entityId
 * @param {() => Promise<object>} offered Gives the selector's `include_entities` or `exclude_entities`.
 */
export const entityPicker = (app, field, entityId, offered) =>
  picker(app, field, { selector: async () => ({ entity: await offered() }), texts: [entityId] });

/**
 * @param {App} app
 * @param {Field} field
 * @param {"area" | "label"} kind
 * @param {string[]} ids
 */
export const listPicker = (app, field, kind, ids) =>
  picker(app, field, { selector: () => ({ [kind]: { multiple: true } }), texts: ids, value: ids });

/**
 * @param {App} app
 * @param {Field} field
 * @param {string} date Such as "2027-01-31".
 */
export const datePicker = (app, field, date) => picker(app, field, { selector: () => ({ date: {} }), texts: [date] });

/**
 * @param {App} app
 * @param {Field} field
 * @param {string} time Such as "22:30". Seconds are offered only if it has some, as one that an action gave may.
 */
export const timePicker = (app, field, time) =>
  picker(app, field, { selector: () => ({ time: { no_second: !/^\d+:\d+:(?!00)/.test(time) } }), texts: [time] });

/**
 * The form gets minutes. A length of nothing counts as blank.
 * @param {App} app
 * @param {Field & { hasDays?: boolean, mostDays?: number }} field
 * @param {number} minutes
 */
export function durationPicker(app, field, minutes) {
  const [whole, hasDays] = [Math.round(minutes * MINUTE), field.hasDays || minutes * MINUTE >= DAY];
  const value = {
    days: Math.floor(whole / DAY),
    hours: Math.floor((whole % DAY) / HOUR),
    minutes: Math.floor((whole % HOUR) / MINUTE),
    seconds: whole % MINUTE,
  };
  /** @param {Duration} [picked] */
  const textsOf = (picked = {}) => {
    const seconds = (picked.days ?? 0) * DAY + (picked.hours ?? 0) * HOUR + (picked.minutes ?? 0) * MINUTE + (picked.seconds ?? 0);
    return seconds ? [`${seconds / MINUTE}`] : [];
  };
  const selector = () => ({ duration: { enable_day: hasDays, enable_second: value.seconds > 0 } });
  const { mostDays = Infinity } = field;
  /** @param {string} text */
  const faultOf = (text) => Number(text) * MINUTE > mostDays * DAY && app.t("rules.too_long", { days: app.days(mostDays) });
  return picker(app, field, { selector, texts: minutes ? [`${minutes}`] : [], value, textsOf, faultOf });
}

/**
 * Return the text that a picker of one value gives its form, which is empty until something is picked.
 * @param {Element} element
 */
export const pickedIn = (element) => element.querySelector("[type=hidden]")?.getAttribute("value") ?? "";

/**
 * @param {App} app
 * @param {Field} field
 * @param {object} options
 * @param {() => object | Promise<object>} options.selector
 * @param {string[]} options.texts What the form gets until something is picked, even while the picker is loading.
 * @param {unknown} [options.value] The same, as the selector takes it.
 * @param {(picked: any) => string[]} [options.textsOf]
 * @param {(text: string) => string | false} [options.faultOf] Says what is wrong with what was picked.
 */
function picker(app, { name, label, required = false }, options) {
  const { selector, texts, value = texts[0] || undefined, textsOf = (picked) => [picked ?? []].flat(), faultOf } = options;
  const [shown, inputs] = [h("div"), h("div")];
  const element = h("div.picker", shown, inputs);

  /** @param {string[]} given */
  const give = (given) => {
    const values = given.filter(Boolean).map((text) => h("input", { type: "hidden", name, value: text }));
    const fault = values.length ? faultOf?.(given[0]) : required && app.t("rules.needs", { label });
    fill(inputs, values, fault && complaint(fault));
  };
  /** @param {Event} event */
  const onPicked = (event) => {
    const picked = /** @type {CustomEvent<{ value?: unknown }>} */ (event).detail.value ?? undefined;
    Object.assign(/** @type {Element} */ (event.currentTarget), { value: picked });
    give(textsOf(picked));
    element.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const load = async () => {
    fill(shown, h("div.field", h("span", label), h("progress", { "aria-label": label })));
    try {
      const [config] = await Promise.all([selector(), loadPickers().catch(() => Promise.reject(new Error(app.t("no_pickers"))))]);
      // What is typed into a picker's search changes nothing yet.
      const control = h("ha-selector", { "onvalue-changed": onPicked, oninput: (event) => event.stopPropagation() });
      fill(shown, Object.assign(control, { hass: app.hass, selector: config, value, label, required }));
    } catch (error) {
      fill(shown, h("p.problem", { role: "alert" }, `${label}: ${app.errorText(error)}`), button(app.t("retry"), load));
    }
  };
  give(texts);
  load();
  return element;
}

/**
 * Return an unseen control that keeps its form from being sent, and has the browser say why beside the picker.
 * @param {string} text
 */
function complaint(text) {
  const input = h("input", { class: "complaint", tabindex: -1, inputmode: "none", "aria-label": text });
  input.setCustomValidity(text);
  return input;
}
