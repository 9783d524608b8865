// What a rule asks of an entity. Only what that entity can answer is offered.

import { field, fill, h, note, select } from "../dom.js";
import { Controls, constant, fieldsIn, follow, listOf, part, row, show } from "./controls.js";

/** @import { App } from "../app.js" */
/** @import { Aspect, Fields, Options, Subject } from "./types.js" */

/** @type {Aspect} */
const UNKNOWN = { attribute: null, now: "", unit: null, has_numbers: false, verb: null, states: [], is_open: true };

export class Question {
  element = h("div.stack");
  #app;
  #prefix;
  #stored;
  #onaspect;
  #latest = 0;

  /**
   * @param {App} app
   * @param {"" | "other_"} prefix Begins the names of its fields.
   * @param {Fields} stored What a rule that is being edited asks, which is offered whatever its entity now shows.
   * @param {(aspect: Aspect) => void} [onaspect] It is told what is looked at.
   */
  constructor(app, prefix, stored, onaspect) {
    this.#onaspect = onaspect;
    this.#app = app;
    this.#prefix = prefix;
    this.#stored = stored;
  }

  /**
   * Turn to an entity or a group, or with null to nothing.
   * @param {Fields | null} about
   */
  async ask(about) {
    const [app, turn] = [this.#app, ++this.#latest];
    const typed = fieldsIn(this.element);
    if (Object.keys(typed).length) this.#stored = typed;
    // Until the answer has come, this keeps the rule from being saved without its question.
    const waiting = h("select", { required: true });
    fill(this.element, about && field(app.t(`rules.field.${this.#prefix}question`), waiting));
    if (!about) return;
    try {
      /** @type {Subject} */
      const subject = await app.call("rules/subject", about);
      if (turn === this.#latest) this.#show(subject, { isOfAGroup: !about.entity_id });
    } catch (error) {
      if (turn === this.#latest) this.element.append(h("p.problem", { role: "alert" }, app.errorText(error)));
    }
  }

  /**
   * @param {Subject} subject
   * @param {{ isOfAGroup: boolean }} options
   */
  #show(subject, { isOfAGroup }) {
    const [app, name] = [this.#app, `${this.#prefix}attribute`];
    const aspects = subject.aspects.length ? [...subject.aspects] : [UNKNOWN];
    const [state, stored] = [app.hass.states[subject.entity_id ?? ""], String(this.#stored[name] ?? "")];
    const isFirst = this.#latest === 1;
    if (isFirst && stored && !aspects.some(({ attribute }) => attribute === stored)) aspects.push({ ...UNKNOWN, attribute: stored });
    /** @param {string} attribute */
    const nameOf = (attribute) => (state ? app.hass.formatEntityAttributeName(state, attribute) : attribute);
    const which = select(
      name,
      aspects.map(({ attribute }) => [attribute ?? "", attribute ? nameOf(attribute) : app.t("rules.its_state")]),
      stored,
    );
    const rest = h("div.stack");
    const names = subject.names.join(", ") + (subject.count > subject.names.length ? ", …" : "");
    const members = subject.count ? app.t("rules.members", { count: app.number(subject.count), names }) : app.t("rules.no_members");
    fill(this.element, isOfAGroup && note(members), aspects.length > 1 && field(app.t("rules.field.attribute"), which), rest);
    follow(which, () => {
      const aspect = aspects[which.selectedIndex];
      this.#onaspect?.(aspect);
      const isAsStored = isFirst && which.value === stored;
      fill(rest, this.#answers(aspect, subject.entity_id ?? "", { isAsStored, isOfAGroup }));
    });
  }

  /**
   * @param {Aspect} aspect
   * @param {string} entityId
   * @param {{ isAsStored: boolean, isOfAGroup: boolean }} options
   */
  #answers(aspect, entityId, { isAsStored, isOfAGroup }) {
    const [app, prefix, stored] = [this.#app, this.#prefix, this.#stored];
    const [controls, asked] = [new Controls(app, stored), this.#asked()];
    const labelOf = (/** @type {string} */ value) => this.#labelOf(entityId, aspect.attribute, value);
    const active = (/** @type {string} */ value) => part(constant(`${prefix}active`, value));
    const limits = ["above", "below"].map((side) => controls.number(prefix + side, aspect.unit, controls.label(side)));
    /** @param {string} name */
    const states = (name) => {
      const known = new Set([...aspect.states, ...(isAsStored ? listOf(stored[name]) : [])]);
      const ticks = controls.ticks(name, [...known].map((value) => [value, labelOf(value)]), controls.label("state"));
      const other = aspect.is_open && field(app.t("rules.field.value"), h("input", { name, maxlength: 255, autocomplete: "off" }));
      return controls.needsOne(h("div.stack", known.size > 0 && ticks, other), app.t("rules.needs_a_state"));
    };
    /** @type {Record<string, HTMLFieldSetElement>} */
    const parts = {
      limit: part(controls.needsOne(row(limits), app.t("rules.needs_a_limit"))),
      true: active("true"),
      false: active("false"),
      state: part(states(`${prefix}state`)),
      not_state: part(states(`${prefix}not_state`)),
    };
    const isAButton = aspect.verb === "button";
    /** @type {Record<string, unknown>} */
    const fits = { limit: aspect.has_numbers, true: aspect.verb, false: aspect.verb && !isAButton, state: true, not_state: !isAButton };
    /** @type {Options} */
    const options = Object.keys(parts)
      .filter((key) => fits[key] || (isAsStored && key === asked))
      .map((key) => [key, this.#wordsFor(key, aspect, entityId)]);
    const which = select("", options, asked);
    follow(which, () => Object.entries(parts).forEach(([key, each]) => show(each, key === which.value)));
    const now = !isOfAGroup && !isAButton && aspect.now && note(app.t("rules.now", { value: labelOf(aspect.now) }));
    return [h("div", field(app.t(`rules.field.${prefix}question`), which), now), Object.values(parts)];
  }

  #asked() {
    const has = (/** @type {string} */ name) => this.#stored[this.#prefix + name] !== undefined;
    if (has("above") || has("below")) return "limit";
    return ["state", "not_state"].find(has) ?? String(this.#stored[`${this.#prefix}active`] ?? "");
  }

  /**
   * @param {string} key
   * @param {Aspect} aspect
   * @param {string} entityId
   */
  #wordsFor(key, { verb, attribute }, entityId) {
    const app = this.#app;
    if (key !== "true" && key !== "false") return app.t(`rules.question.${key}`);
    const words = app.t(`rules.verb.${verb ?? "on"}.${key}`);
    // "On" says little of a leak sensor, which Home Assistant shows as wet.
    const hasItsOwn = !attribute && verb === "on" && entityId.startsWith("binary_sensor.") && app.hass.states[entityId]?.attributes.device_class;
    return hasItsOwn ? `${words} (${this.#labelOf(entityId, null, key === "true" ? "on" : "off")})` : words;
  }

  /**
   * Write a value as Home Assistant does.
   * @param {string} entityId
   * @param {string | null} attribute
   * @param {string} value
   */
  #labelOf(entityId, attribute, value) {
    const { hass } = this.#app;
    const state = hass.states[entityId];
    if (!state) return value;
    return attribute ? hass.formatEntityAttributeValue(state, attribute, value) : hass.formatEntityState(state, value);
  }
}
