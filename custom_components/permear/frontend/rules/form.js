// The form for a rule, new or to be changed. Each kind of rule has only the fields that it has a use for.

import { field, fill, h, select } from "../dom.js";
import { days, end, hours, lasting, moment, otherEntity, presence, setTime, since } from "./circumstances.js";
import { Controls, constant, fieldsIn, follow, part, row, show } from "./controls.js";
import { entityChooser } from "./entity.js";
import { groupChooser } from "./group.js";
import { Question } from "./question.js";

/** @import { App } from "../app.js" */
/** @import { Child } from "../dom.js" */
/** @import { Aspect, Fields, Groups, ListedRule, Options } from "./types.js" */

const KINDS = ["watch", "notice", "finished", "up_by", "less", "mute", "priority", "baseline", "condition", "not_a_hazard"];
const NOT_MUTABLE = ["hazard", "outage", "error", "submitted", "test", "notice", "not_up"];
const LONGEST_MESSAGE = 300;

/**
 * Open the form. If `save` fails, it stays open and says why.
 * @param {App} app
 * @param {{ title: string, rule?: ListedRule, mode?: string }} options It is for a `rule` in force, a `mode`, or any new one.
 * @param {(fields: Fields) => Promise<unknown>} save
 */
export function openRuleForm(app, { title, rule, mode }, save) {
  const fixed = rule?.kind ?? mode;
  const kind = select("kind", KINDS.map((each) => [each, app.t(`rule.${each}`)]));
  const particulars = h("div.stack");
  const body = h("div.stack.rule-form", fixed ? constant("kind", fixed) : field(app.t("rules.field.kind"), kind), particulars);
  follow(kind, () => {
    const { entity_id, until } = fieldsIn(particulars);
    const controls = new Controls(app, rule?.fields ?? { entity_id, until });
    fill(particulars, fieldsOf(fixed ?? kind.value, controls, rule?.tells ?? null), end(controls));
  });
  // The browser cannot point at a mistake that is folded away.
  body.addEventListener("invalid", ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""), true);
  body.addEventListener("input", () => body.parentElement?.querySelector(":scope > .problem")?.replaceChildren());
  app.ask({ title, body, action: app.t("save"), work: () => save(fieldsIn(body)) });
}

/**
 * @param {string} kind
 * @param {Controls} controls
 * @param {string | null} tells Whom the rule tells so far.
 * @returns {Child}
 */
function fieldsOf(kind, controls, tells) {
  const { app } = controls;
  const entity = () => entityChooser(controls, { kind });
  const ownWords = () => controls.input("message", { maxlength: LONGEST_MESSAGE }, controls.label("own_words"));
  /** @type {Options} */
  const whom = [...(tells ? /** @type {Options} */ ([["", app.t("rules.as_before", { tells })]]) : []), ...app.choices("rules.tell")];
  const tell = controls.choice("tell", whom);
  switch (kind) {
    case "watch": {
      const { which, element } = moment(controls);
      const rest = [hours(controls, which), days(controls), presence(controls), otherEntity(controls)];
      const minutes = part(lasting(controls));
      // A press has no length, and is never found going on.
      const onaspect = (/** @type {Aspect} */ { verb }) => {
        show(minutes, verb !== "button" || Boolean(controls.text("minutes")));
        for (const option of which.options) option.hidden = verb === "button" && ["standing", "at"].includes(option.value);
      };
      return [subject(controls, onaspect), element, minutes, folded(controls, rest), row(tell, urgency(controls)), ownWords()];
    }
    case "notice": {
      const message = controls.input("message", { maxlength: LONGEST_MESSAGE, required: true });
      return [message, setTime(controls, "at"), days(controls), folded(controls, [presence(controls), otherEntity(controls)]), tell];
    }
    case "up_by": {
      const rest = [since(controls), controls.text("someone_home") && presence(controls), otherEntity(controls)];
      return [setTime(controls, "by"), days(controls), folded(controls, rest), row(tell, urgency(controls)), ownWords()];
    }
    case "condition":
      return [entity(), hours(controls), days(controls), row(lasting(controls), presence(controls)), otherEntity(controls)];
    case "finished":
      return [entity(), tell];
    case "mute": {
      const mutable = app.choices("kind").filter(([each]) => !NOT_MUTABLE.includes(each) || each === controls.text("finding"));
      return [entity(), controls.choice("finding", mutable), hours(controls), days(controls)];
    }
    case "priority":
      return [entity(), controls.choice("priority", app.choices("priority"), "2")];
    case "baseline":
      return [entity(), controls.needsOne(row(controls.number("normal_min"), controls.number("normal_max")), app.t("rules.needs_a_value"))];
    default:
      return KINDS.includes(kind) && entity();
  }
}

/**
 * Return what a watch is on, one entity or any of several, and what it asks of that.
 * @param {Controls} controls
 * @param {(aspect: Aspect) => void} onaspect
 */
function subject(controls, onaspect) {
  const { app, fields } = controls;
  const question = new Question(app, "", fields, onaspect);
  const isOfAGroup = Object.keys(fields).some((name) => name.startsWith("any_"));
  const scope = select("", app.choices("rules.scope"), isOfAGroup ? "any" : "one");
  const turnTo = (/** @type {Fields[string]} */ entity_id) => question.ask(entity_id ? { entity_id } : null);
  const [one, any] = [part(entityChooser(controls, { kind: "watch", onpick: turnTo })), part()];
  const offerGroups = async () => {
    try {
      /** @type {Groups} */
      const groups = await app.call("rules/groups");
      const chosen = any.childElementCount ? fieldsIn(any) : fields;
      if (scope.value === "any") fill(any, groupChooser(app, groups, chosen, (about) => question.ask(about)));
    } catch (error) {
      fill(any, h("p.problem", { role: "alert" }, app.errorText(error)));
    }
  };
  follow(scope, () => {
    show(one, scope.value === "one");
    show(any, scope.value === "any");
    if (scope.value === "any") offerGroups();
    else turnTo(fieldsIn(one).entity_id);
  });
  return [field(controls.label("scope"), scope), one, any, question.element];
}

/**
 * An urgent rule and one that wakes are the same to a resident. A stored one stays whichever it is.
 * @param {Controls} controls
 */
function urgency(controls) {
  const { app, fields } = controls;
  const which = select("", app.choices("rules.urgency"), fields.wake ? "urgent" : controls.text("urgency"));
  const chosen = h("div", { hidden: true });
  follow(which, () => {
    const isUrgent = which.value === "urgent";
    const wakes = isUrgent && (Boolean(fields.wake) || fields.urgency !== "urgent");
    const isNamed = isUrgent ? fields.urgency === "urgent" : which.value !== "automatic";
    fill(chosen, wakes && constant("wake", "true"), isNamed && constant("urgency", which.value));
  });
  return [field(controls.label("urgency"), which), chosen];
}

/**
 * Fold circumstances away, unless the rule has some of them.
 * @param {Controls} controls
 * @param {Child} children
 */
function folded({ app }, children) {
  const inside = h("div.stack", children);
  return h("details", { open: Object.keys(fieldsIn(inside)).length > 0 }, h("summary", app.t("rules.circumstances")), inside);
}
