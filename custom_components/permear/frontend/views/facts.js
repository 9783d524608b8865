// Facts: the household's and the user's own. It is part of Memory, and all that one who is no admin sees of the panel.

import { button, card, define, field, h, note, select } from "../dom.js";
import { add } from "../facts/dialogs.js";
import { factRow } from "../facts/row.js";
import { filters, list } from "../list.js";
import { View } from "../view.js";

/** @import { App } from "../app.js" */
/** @import { Fact } from "../facts/types.js" */

/** @type {(app: App, query?: object) => View} */
export function factList(app, query) {
  /** @param {Fact} fact */
  const row = (fact) => factRow(app, fact, () => facts.refresh());
  /** @type {View} */
  const facts = list(app, "facts/list", { row, query, empty: app.t("memory.no_facts") });
  return facts;
}

/** @param {App} app */
export function factCard(app) {
  const facts = factList(app);
  const mayAdd = app.rights !== "read_only";
  const category = field(app.t("memory.category"), select("category", [["", app.t("all")], ...app.choices("category")]));
  return card(
    null,
    h("div.split", h("h2", app.t("memory.facts")), mayAdd && button(app.t("memory.add"), () => add(app, () => facts.refresh()), "primary")),
    note(app.t(mayAdd ? "memory.facts_about" : "memory.read_only")),
    filters(app, facts, category),
    facts,
  );
}

class Facts extends View {
  /** @param {App} app */
  render(app) {
    return factCard(app);
  }
}

define("permear-facts", Facts);
