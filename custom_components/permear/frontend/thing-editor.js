// Changing a thing. Every change adds or removes a rule, so it is confirmed and can be undone as any rule is.

import { checkbox, field, fill, h, note, select } from "./dom.js";
import { durationPicker } from "./pickers/picker.js";
import { follow, part, show } from "./rules/controls.js";
import { change } from "./views/rules.js";

/** @import { App } from "./app.js" */
/** @import { Entity, Limit, Part } from "./thing-types.js" */

const MINUTES_IN_AN_HOUR = 60;
// The sentences give a length in hours from this many minutes on.
const LONG = 120;

/**
 * Keep two digits of a figure, or of a length's minutes or hours.
 * @param {number} value
 * @param {boolean} isALength
 */
function roughly(value, isALength) {
  const unit = isALength && value >= LONG ? MINUTES_IN_AN_HOUR : 1;
  return unit * Number((value / unit).toPrecision(2));
}

export class ThingEditor {
  #app;
  #refresh;

  /**
   * @param {App} app
   * @param {() => Promise<unknown>} refresh Shows the things anew after a change.
   */
  constructor(app, refresh) {
    this.#app = app;
    this.#refresh = refresh;
  }

  /**
   * Add a rule, and tell the user if that fails.
   * @param {object} rule
   */
  add(rule) {
    return this.#app.attempt(() => this.#add(rule));
  }

  /**
   * Return a checkbox that is ticked while any of some rules is in force.
   * @param {string} label
   * @param {{ kind: string, entity_id?: string }} rule What ticking it adds.
   * @param {string[]} ruleIds What unticking it removes.
   */
  toggle(label, rule, ruleIds) {
    const checked = ruleIds.length > 0;
    const flip = async () => {
      if (!checked) await this.#add(rule);
      for (const ruleId of ruleIds) await this.#remove(ruleId);
    };
    const onchange = async () => (await this.#app.attempt(flip)) || this.#refresh();
    return checkbox(label, { name: `${rule.kind}:${rule.entity_id ?? ""}`, checked, onchange });
  }

  /**
   * Ask what an entity is.
   * @param {Entity} entity
   * @param {{ isDenied?: boolean }} options `isDenied` says that the user has just refused its present role.
   */
  chooseRole(entity, { isDenied = false } = {}) {
    const app = this.#app;
    const { entity_id, role_rule_id } = entity;
    /** @type {[string, string][]} */
    const roles = isDenied
      ? entity.roles.filter(([role]) => role !== entity.role)
      : [["", app.t("things.automatic")], ...entity.roles];
    const present = role_rule_id ? entity.role : null;
    app.ask({
      title: app.t("things.what_is", { name: entity.name }),
      body: [
        field(app.t("rule.role"), select("role", roles, isDenied ? "other" : (present ?? ""))),
        note(app.t("things.role_about")),
        entity.takes_labels && note(app.t("things.labels_about")),
      ],
      action: app.t("save"),
      work: async ({ role }) => {
        if (role) await this.#add({ kind: "role", entity_id, role });
        else if (role_rule_id) await this.#remove(role_rule_id);
      },
    });
  }

  /**
   * Ask for one of a part's limits.
   * @param {Part} part
   * @param {Limit[]} limits The user chooses among these.
   */
  chooseLimit({ entity_id, name }, limits) {
    const app = this.#app;
    const which = select(
      "expectation",
      limits.map(({ expectation }) => [expectation, app.t(`things.expectation.${expectation}`)]),
    );
    const amount = h("div.stack");
    follow(which, () => fill(amount, this.#limitFields(limits[which.selectedIndex])));
    app.ask({
      title: app.t("things.limit_for", { name }),
      body: [field(app.t("things.tell_me_if"), which), amount],
      action: app.t("save"),
      work: async ({ limit, automatic }) => {
        const { expectation, rule_id } = limits[which.selectedIndex];
        if (automatic && rule_id) await this.#remove(rule_id);
        else await this.#add({ kind: "limit", entity_id, expectation, limit: Number(limit) });
      },
    });
  }

  /** @param {Limit} limit */
  #limitFields({ value, is_a_length, unit, rule_id }) {
    const app = this.#app;
    // A limit that a resident has set is shown exactly, and a learned one only as well as it is known.
    const shown = value === null ? null : rule_id ? Number(value.toPrecision(12)) : roughly(value, is_a_length);
    const label = app.t("rule.limit");
    const amount = part(
      is_a_length
        ? durationPicker(app, { name: "limit", label, required: true, hasDays: true }, shown ?? 0)
        : field(unit ? `${label} (${unit})` : label, h("input", { name: "limit", type: "number", step: "any", required: true, autofocus: true, value: shown })),
    );
    const onchange = () => show(amount, amount.hidden === true);
    return [amount, rule_id && checkbox(app.t("things.automatic_limit"), { name: "automatic", onchange })];
  }

  /** @param {object} rule */
  #add(rule) {
    return change(this.#app, "add", rule, this.#refresh);
  }

  /** @param {string} ruleId */
  #remove(ruleId) {
    return change(this.#app, "remove", { rule_id: ruleId }, this.#refresh);
  }
}
