// Memory: the facts that residents gave, and what PERMEAR noticed by itself.

import { button, card, checkbox, chip, define, entityLink, field, fill, h, note, select } from "../dom.js";
import { filters, list } from "../list.js";
import { View } from "../view.js";

const origin = (app, { speaker, at }) => [speaker, app.moment(at, { dateStyle: "medium" })].filter(Boolean).join(", ");

/** Ask for a new fact or, given one, for changes to it. */
function write(app, facts, fact) {
  const categories = [...(fact ? [] : [["", app.t("entities.automatic")]]), ...app.choices("category")];
  const audiences = [...(fact ? [] : [["", app.t("entities.automatic")]]), ...app.choices("audience")];
  app.ask({
    title: app.t(fact ? "memory.edit" : "memory.add"),
    body: [
      field(app.t("memory.text"), h("textarea", { name: "text", rows: 3, required: true }, fact?.text)),
      field(app.t("memory.category"), select("category", categories, fact?.category)),
      field(app.t("memory.who"), select("audience", audiences, fact && (fact.private ? "private" : "shared"))),
      fact && checkbox(app.t("memory.keep"), { name: "kept", checked: fact.kept }),
    ],
    action: app.t("save"),
    work: async (values) => {
      const content = { text: values.text, category: values.category, private: values.audience ? values.audience === "private" : undefined };
      if (fact) {
        await app.call("facts/edit", { ...content, fact_id: fact.id, kept: "kept" in values });
      } else {
        const { fact: kept, rules, replaced } = await app.call("facts/add", content);
        const outcome = [...replaced.map((old) => app.t("memory.replaced", { old })), ...rules.map((rule) => rule.text)];
        app.tell([app.t(kept.private ? "memory.saved_private" : "memory.saved_shared"), ...outcome].join(" "));
      }
      await facts.refresh();
    },
  });
}

function confirmErasing(app, target, { action, text, command, data }) {
  const work = async () => {
    await app.call(command, data);
    await target.refresh();
  };
  app.ask({ title: action, body: [h("p.message", text), note(app.t("memory.final"))], action, dangerous: true, work });
}

function source(app, fact) {
  const earlier = h("div");
  const load = async () => {
    const versions = await app.call("facts/history", { fact_id: fact.id });
    fill(earlier, versions.map((old) => note(app.t("memory.replaced", { old: old.text }), ` (${origin(app, old)})`)));
  };
  return h(
    "details",
    { ontoggle: ({ target }) => target.open && app.attempt(load) },
    h("summary", app.t("memory.source")),
    fact.words && h("blockquote.message", fact.words),
    earlier,
  );
}

export function factList(app, query) {
  const forget = (fact) =>
    confirmErasing(app, facts, { action: app.t("memory.forget"), text: fact.text, command: "facts/forget", data: { fact_id: fact.id } });
  const row = (fact) =>
    h(
      "li.split",
      h(
        "div",
        h("p.message", fact.text),
        h(
          "div.meta",
          chip(app.t(`category.${fact.category}`)),
          fact.private && chip(app.t("memory.private"), "accent"),
          h("span", fact.kept ? app.t("memory.kept") : app.t("memory.strength", { percent: app.percent(fact.strength) })),
          h("span", origin(app, fact)),
          fact.entities.map((entity) => entityLink(entity.entity_id, entity.name)),
        ),
        source(app, fact),
      ),
      h("div.actions", button(app.t("memory.edit"), () => write(app, facts, fact)), button(app.t("memory.forget"), () => forget(fact), "danger")),
    );
  const facts = list(app, "facts/list", { row, query, empty: app.t("memory.no_facts") });
  return facts;
}

function noticedList(app) {
  const erase = ({ key, name, text }) =>
    confirmErasing(app, noticed, { action: app.t("erase"), text: `${name}: ${text}`, command: "memories/erase", data: { key } });
  const row = (memory) =>
    h(
      "li.split",
      h(
        "div",
        h("p", entityLink(memory.entity_id, memory.name), `: ${memory.text}`),
        h("div.meta", chip(app.t(`tier.${memory.tier}`)), app.t("memory.last", { when: app.moment(memory.at) })),
      ),
      h("div.actions", button(app.t("erase"), () => erase(memory), "danger")),
    );
  const noticed = list(app, "memories/list", { row, empty: app.t("memory.nothing_noticed") });
  return noticed;
}

class Memory extends View {
  render(app) {
    const [facts, noticed] = [factList(app), noticedList(app)];
    const among = (name) => field(app.t(`memory.${name}`), select(name, [["", app.t("all")], ...app.choices(name)]));
    const add = button(app.t("memory.add"), () => write(app, facts), "primary");
    return h(
      "div.columns",
      card(null, h("div.split", h("h2", app.t("memory.facts")), add), filters(app, facts, among("category")), facts),
      card(app.t("memory.noticed"), note(app.t("memory.noticed_about")), filters(app, noticed, among("tier")), noticed),
    );
  }
}

define("permear-memory", Memory);
