// Things: what each is taken for, what would be told of it, and what PERMEAR would like to know.

import { button, card, chip, define, entityLink, h, note } from "../dom.js";
import { filters, list } from "../list.js";
import { ThingEditor } from "../thing-editor.js";
import { View, create } from "../view.js";

/** @import { App } from "../app.js" */
/** @import { Part, Questions, Thing } from "../thing-types.js" */

/**
 * Return a button that stands in a line of text. It gets the focus back by its name when the list is drawn anew.
 * @param {string} text
 * @param {string} name
 * @param {() => unknown} onclick
 */
const inlineButton = (text, name, onclick) => h("button.inline", { type: "button", name, onclick }, text);

/**
 * @param {App} app
 * @param {ThingEditor} editor
 * @param {Part} part
 */
function sentences(app, editor, part) {
  if (!part.promises.length) return note(app.t("things.nothing"));
  const rows = part.promises.map(({ text, is_learning, expectation }) => {
    const limit = part.limits.find((each) => each.expectation === expectation);
    const name = `${expectation}:${part.entity_id}`;
    return h(
      is_learning ? "li.quiet" : "li",
      `${text} `,
      limit?.rule_id && [chip(app.t("things.your_limit"), "accent"), " "],
      limit && inlineButton(app.t("things.change"), name, () => editor.chooseLimit(part, [limit])),
    );
  });
  return h("ul.promises", rows);
}

/**
 * @param {App} app
 * @param {ThingEditor} editor
 * @param {Part} part
 * @param {boolean} isInHeading The thing's heading already links to it.
 */
function partRow(app, editor, part, isInHeading) {
  const { entity_id, basis, finished_rule_ids } = part;
  const unused = part.limits.filter((limit) => !part.promises.some((each) => each.expectation === limit.expectation));
  return h(
    "div.part",
    { role: "group", "aria-label": part.name },
    h(
      "div",
      h(
        "p",
        !isInHeading && [entityLink(entity_id, part.name), " "],
        part.role_name && chip(part.role_name, basis === "guess" ? "warm" : "accent"),
      ),
      basis && h("p.meta", app.t(`things.basis.${basis}`, { label: part.label ?? "" })),
      h(
        "div.meta",
        part.roles.length > 0 &&
          inlineButton(app.t(part.role ? "things.change_role" : "things.give_role"), `role:${entity_id}`, () => editor.chooseRole(part)),
        unused.length > 0 && inlineButton(app.t("things.add_limit"), `limit:${entity_id}`, () => editor.chooseLimit(part, unused)),
      ),
    ),
    h(
      "div",
      sentences(app, editor, part),
      part.being_timed.map((text) => h("p.timed", text)),
      finished_rule_ids && editor.toggle(app.t("things.finished"), { kind: "finished", entity_id }, finished_rule_ids),
    ),
  );
}

/**
 * @param {App} app
 * @param {ThingEditor} editor
 * @param {Thing} thing
 */
function thingRow(app, editor, { name, area, parts }) {
  const isOneEntity = parts.length === 1 && parts[0].name === name;
  return h(
    "li.thing",
    h("div.meta", h("h3", isOneEntity ? entityLink(parts[0].entity_id, name) : name), area),
    parts.map((part) => partRow(app, editor, part, isOneEntity)),
  );
}

/**
 * @param {App} app
 * @param {ThingEditor} editor
 * @param {Questions} questions
 */
export function questionCard(app, editor, { roles, more_roles, finished }) {
  const doubts = roles.map((entity) => {
    const { entity_id, name, area, role } = entity;
    return h(
      "li.split",
      h("div", h("p", app.t("things.is_it", { role: entity.role_name ?? "" })), h("div.meta", entityLink(entity_id, name), area)),
      h(
        "div.actions",
        button(app.t("no"), () => editor.chooseRole(entity, { isDenied: true })),
        button(app.t("yes"), () => editor.add({ kind: "role", entity_id, role }), "primary"),
      ),
    );
  });
  const offers = finished.map(({ name, entity_id }) =>
    h(
      "li.split",
      h("div", h("p", app.t("things.offer_finished", { name }))),
      h("div.actions", button(app.t("things.switch_on"), () => editor.add({ kind: "finished", entity_id }), "primary")),
    ),
  );
  const more = more_roles > 0 && note(app.t("things.more_questions", { count: app.number(more_roles) }));
  return doubts.length + offers.length > 0 && card(app.t("things.questions"), h("ul.rows", doubts, offers), more);
}

class ThingQuestions extends View {
  /** @type {ThingEditor | undefined} */
  editor;

  /** @param {App} app */
  load(app) {
    return app.call("things/questions");
  }

  /**
   * @param {App} app
   * @param {Questions} questions
   */
  render(app, questions) {
    if (!this.editor) return null;
    const { rule_id, is_offered } = questions.care;
    const care = card(
      app.t("rule.care"),
      this.editor.toggle(app.t("things.care"), { kind: "care" }, rule_id ? [rule_id] : []),
      is_offered && h("p", chip(app.t("things.suggested"), "accent"), " ", app.t("things.care_fits")),
      note(app.t("things.care_about")),
    );
    return h("div.columns", questionCard(app, this.editor, questions), care);
  }
}

class Things extends View {
  /** @param {App} app */
  render(app) {
    /** @type {ThingEditor} */
    const editor = new ThingEditor(app, () => Promise.all([questions.refresh(), things.refresh()]));
    /** @param {Thing} thing */
    const row = (thing) => thingRow(app, editor, thing);
    const questions = create("thing-questions", app, { editor });
    const things = list(app, "things/list", { row, empty: app.t("things.none") });
    return [questions, card(null, note(app.t("things.about")), filters(app, things), things)];
  }
}

define("permear-thing-questions", ThingQuestions);
define("permear-things", Things);
