// Quietened: whatever makes the household hear less, with who and when.

import { button, card, define, entityLink, h, note } from "../dom.js";
import { filters, list } from "../list.js";
import { View } from "../view.js";
import { change } from "./rules.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} text
 * @property {string | null} entity_id
 * @property {string | null} by
 * @property {number | null} at
 * @property {[string, object] | null} undo A command and its fields. Without one, it is undone in the options.
 */

/** @type {Record<string, string>} The words for the commands that "Undo" would not describe. */
const LABELS = { "rules/remove": "rules.remove", "entities/confirm_hazard": "hazard.confirm", "quietened/tell_again": "quietened.tell_again" };

class Quietened extends View {
  /** @param {App} app */
  render(app) {
    /** @param {[string, object]} undo */
    const run = async ([command, data]) => {
      if (command === "rules/remove") return change(app, "remove", data, () => entries.refresh());
      await app.call(command, data);
      app.tell(app.t("saved"));
      await entries.refresh();
    };
    /** @param {Entry} entry */
    const row = ({ label, text, entity_id, by, at, undo }) => {
      const origin = [by, at && app.moment(at)].filter(Boolean).join(", ");
      const action = undo
        ? button(app.t(LABELS[undo[0]] ?? "rules.undo"), () => app.attempt(() => run(undo)))
        : h("a.button", { href: "/config/integrations/integration/permear" }, app.t("settings"));
      return h(
        "li.split",
        h("div", h("p.message", text), h("div.meta", h("span", entityLink(entity_id, label)), origin && h("span", origin))),
        h("div.actions", action),
      );
    };
    /** @type {View} */
    const entries = list(app, "quietened/list", { row, empty: app.t("quietened.none") });
    return card(null, note(app.t("quietened.about")), filters(app, entries), entries);
  }
}

define("permear-quietened", Quietened);
