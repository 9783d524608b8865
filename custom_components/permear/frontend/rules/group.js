// Choosing any of a kind, an area or a label.

import { field, fill, h, select } from "../dom.js";
import { constant, follow, listOf } from "./controls.js";

/** @import { App } from "../app.js" */
/** @import { Fields, Groups, Options } from "./types.js" */

/**
 * @param {App} app
 * @param {Groups} groups
 * @param {Fields} stored
 * @param {(about: Fields | null) => unknown} onpick
 */
export function groupChooser(app, { kinds, areas, labels }, stored, onpick) {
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
  /**
   * @param {string} name
   * @param {Options} known
   */
  const place = (name, known) => {
    const [ids, names] = [listOf(stored[name]), new Map(known)];
    const options = known.map(([id, label]) => /** @type {Choice} */ ([{ [name]: [id] }, label]));
    return choice(app, options, [{ [name]: ids }, ids.map((id) => names.get(id) ?? id).join(", ")]);
  };
  const selects = { any_kind: kind, any_area: place("any_area", areas), any_label: place("any_label", labels) };
  const shown = Object.entries(selects).filter(([, each]) => each.length > 1);
  const [element, chosen] = [h("div.fields.leading", shown.map(([name, each]) => field(app.t(`rules.field.${name}`), each))), h("div", { hidden: true })];
  follow(element, () => {
    /** @type {Record<string, string[]>} */
    const about = Object.assign({}, ...shown.map(([, each]) => JSON.parse(each.value || "{}")));
    fill(chosen, Object.entries(about).map(([name, values]) => values.map((value) => constant(name, value))));
    kind.setCustomValidity(chosen.childElementCount ? "" : app.t("rules.needs_a_group"));
    onpick(chosen.childElementCount ? about : null);
  });
  return [element, chosen];
}

/** @typedef {[lists: Record<string, string[]>, label: string]} Choice */

/**
 * Return a select of lists. A stored rule may name several areas or kinds, and those are then one more option.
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
