// Choosing any of a kind, an area or a label.

import { field, fill, h, select } from "../dom.js";
import { listPicker } from "../pickers/picker.js";
import { constant, fieldsIn, follow, listOf } from "./controls.js";

/** @import { App } from "../app.js" */
/** @import { Fields, Groups } from "./types.js" */

/**
 * @param {App} app
 * @param {Groups} groups
 * @param {Fields} stored
 * @param {(about: Fields | null) => unknown} onpick
 */
export function groupChooser(app, { kinds }, stored, onpick) {
  const [domains, classes] = [listOf(stored.any_domain), listOf(stored.any_device_class)];
  const storedKinds = (domains.length ? domains : [""]).flatMap((domain) =>
    (classes.length ? classes : [null]).map((deviceClass) => kindName(app, domain, deviceClass)),
  );
  const kind = choice(
    app,
    kinds.map(([domain, deviceClass]) => [
      { any_domain: [domain], any_device_class: deviceClass ? [deviceClass] : [] },
      kindName(app, domain, deviceClass),
    ]),
    [{ any_domain: domains, any_device_class: classes }, storedKinds.join(", ")],
  );
  /** @param {"area" | "label"} what */
  const among = (what, name = `any_${what}`) => listPicker(app, { name, label: app.t(`rules.field.${name}`) }, what, listOf(stored[name]));
  const ofTheKind = h("div", { hidden: true });
  const element = h("div.stack", field(app.t("rules.field.any_kind"), kind), ofTheKind, among("area"), among("label"));
  follow(element, () => {
    /** @type {Record<string, string[]>} */
    const lists = JSON.parse(kind.value || "{}");
    fill(ofTheKind, Object.entries(lists).map(([name, values]) => values.map((value) => constant(name, value))));
    const about = fieldsIn(element);
    const isChosen = Object.keys(about).length > 0;
    kind.setCustomValidity(isChosen ? "" : app.t("rules.needs_a_group"));
    onpick(isChosen ? about : null);
  });
  return element;
}

/** @typedef {[lists: Record<string, string[]>, label: string]} Choice */

/**
 * Return a select of lists. A stored rule may name several kinds, and those are then one more option.
 * @param {App} app
 * @param {Choice[]} choices
 * @param {Choice} stored
 */
function choice(app, choices, stored) {
  const isSet = Object.values(stored[0]).some((values) => values.length);
  const all = new Map([...(isSet ? [stored] : []), ...choices].map(([lists, label]) => [JSON.stringify(lists), label]));
  const sorted = [...all].sort(([, one], [, other]) => one.localeCompare(other));
  return select("", [["", app.t("rules.any")], ...sorted], isSet ? JSON.stringify(stored[0]) : "");
}

/**
 * Name a kind as Home Assistant does.
 * @param {App} app
 * @param {string} domain
 * @param {string | null} deviceClass
 */
function kindName({ hass }, domain, deviceClass) {
  const nameOf = (/** @type {string} */ key) => hass.localize(`component.${domain}.entity_component.${key}.name`);
  const whole = nameOf("_") || hass.localize(`component.${domain}.title`) || plain(domain);
  if (!deviceClass) return whole;
  const own = [nameOf(deviceClass)].find((name) => name && name !== whole) ?? plain(deviceClass);
  return whole ? `${own} (${whole})` : own;
}

/** @param {string} id */
const plain = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
