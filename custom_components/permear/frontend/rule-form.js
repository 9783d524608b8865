// The fields of a rule. Their names are those of the action permear.add_rule.

import { checkbox, field, fill, h, select } from "./dom.js";

// Each inner list is one row of the form.
const ROWS = {
  watch: [["active", "above", "below"], ["tell", "wake"]],
  finished: [["tell"]],
  less: [],
  mute: [["finding"]],
  priority: [["priority"]],
  baseline: [["normal_min", "normal_max"]],
  condition: [],
  not_a_hazard: [],
};
const CIRCUMSTANCES = [
  ["after", "before"],
  ["minutes", "someone_home"],
  ["other_entity_id"],
  ["other_active", "other_above", "other_below"],
];
const YES_OR_NO = ["active", "other_active", "someone_home"];
const NOT_MUTABLE = ["hazard", "outage", "error", "submitted", "test"];

function control(app, name) {
  if (YES_OR_NO.includes(name)) return select(name, [["", "–"], ["true", app.t("yes")], ["false", app.t("no")]]);
  switch (name) {
    case "tell":
      return select(name, app.choices("rules.tell"));
    case "priority":
      return select(name, app.choices("priority"), "2");
    case "finding":
      return select(name, app.choices("kind").filter(([kind]) => !NOT_MUTABLE.includes(kind)));
    case "entity_id":
    case "other_entity_id":
      return h("input", { name, list: "entities", required: name === "entity_id", pattern: "\\w+\\.\\w+", autocomplete: "off" });
    case "after":
    case "before":
      return h("input", { name, type: "time" });
    case "until":
      return h("input", { name, type: "datetime-local" });
    default:
      return h("input", { name, type: "number", step: "any" });
  }
}

/** Return the fields for any rule or for one `mode`, and a function that turns their values into a rule's data. */
export function ruleForm(app, mode) {
  const labelled = (name) =>
    name === "wake" ? checkbox(app.t("rules.field.wake"), { name, value: "true" }) : field(app.t(`rules.field.${name}`), control(app, name));
  if (mode) return { body: labelled("until"), read: (values) => ({ ...values, kind: mode }) };

  const rows = (names) => names.map((row) => h("div.fields", row.map(labelled)));
  const circumstances = (open) =>
    h("details", { open }, h("summary", app.t("rules.circumstances")), h("div.stack", rows(CIRCUMSTANCES)));
  const kind = select("kind", Object.keys(ROWS).map((each) => [each, app.t(`rule.${each}`)]));
  const particulars = h("div.stack");
  kind.onchange = () => {
    const isCondition = kind.value === "condition";
    fill(particulars, rows(ROWS[kind.value]), (isCondition || kind.value === "watch") && circumstances(isCondition));
  };
  kind.onchange();
  const options = Object.values(app.hass.states).map((state) => h("option", { value: state.entity_id }, state.attributes.friendly_name));
  const entities = h("datalist", { id: "entities" }, options);
  const body = [field(app.t("rules.field.kind"), kind), labelled("entity_id"), entities, particulars, labelled("until")];
  return { body, read: (values) => values };
}
