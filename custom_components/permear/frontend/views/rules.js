// Rules and modes: list, add, remove and undo.

import { button, card, chip, define, entityLink, field, form, h, note, submit } from "../dom.js";
import { filters, list } from "../list.js";
import { openRuleForm } from "../rules/form.js";
import { send } from "../rules/noisy.js";
import { View } from "../view.js";

/** Change the rules, and confirm it with an offer to undo. */
export async function change(app, command, data, refresh) {
  const { text } = await send(app, `rules/${command}`, data);
  const undo = async () => {
    if (await app.attempt(() => app.call("rules/undo"))) app.tell(app.t("rules.undone"));
    await refresh();
  };
  app.tell(text, button(app.t("rules.undo"), undo));
  await refresh();
}

/** A change refreshes the list or, if there is one, the view `around` it. */
export function ruleList(app, query, around) {
  const refresh = () => (around ?? rules).refresh();
  const remove = (rule) => app.attempt(() => change(app, "remove", { rule_id: rule.id }, refresh));
  const edit = (rule) =>
    openRuleForm(app, { title: app.t("rules.change"), rule }, (fields) => change(app, "edit", { ...fields, rule_id: rule.id }, refresh));
  const row = (rule) =>
    h(
      "li.split",
      h(
        "div",
        h("p", rule.text),
        h(
          "div.meta",
          entityLink(rule.entity_id, app.t(`rule.${rule.kind}`)),
          rule.tells && chip(rule.tells),
          h("span", [rule.author, app.moment(rule.created)].filter(Boolean).join(", ")),
        ),
      ),
      h(
        "div.actions",
        rule.fields && button(app.t("rules.edit"), () => edit(rule)),
        button(app.t("rules.remove"), () => remove(rule), "danger"),
      ),
    );
  const rules = list(app, "rules/list", { row, query, empty: app.t("rules.none") });
  return rules;
}

class Rules extends View {
  render(app) {
    const rules = ruleList(app);
    const refresh = () => rules.refresh();
    const sentence = form(
      async (values) => (await app.attempt(() => change(app, "say", values, refresh))) && sentence.reset(),
      field(app.t("rules.sentence"), h("input", { name: "text", required: true, autocomplete: "off" })),
      note(app.t("rules.examples")),
      h(
        "div.actions",
        button(app.t("rules.build"), () => build(app.t("rules.new"))),
        submit(app.t("rules.add")),
      ),
    );
    const build = (title, mode) => openRuleForm(app, { title, mode }, (fields) => change(app, "add", fields, refresh));
    const mode = (kind) => button(app.t(`rules.start_${kind}`), () => build(app.t(`rule.${kind}`), kind));
    return [
      h(
        "div.columns",
        card(app.t("rules.new"), sentence),
        card(app.t("rules.modes"), note(app.t("rules.modes_about")), h("div.actions", mode("away"), mode("guests"))),
      ),
      card(app.t("rules.in_force"), filters(app, rules), rules),
    ];
  }
}

define("permear-rules", Rules);
