// Memory: the facts that residents gave, and what PERMEAR noticed by itself.

import { button, card, chip, define, entityLink, field, h, note, select } from "../dom.js";
import { confirmErasing } from "../facts/dialogs.js";
import { filters, list } from "../list.js";
import { View } from "../view.js";
import { factCard } from "./facts.js";

function noticedList(app) {
  const erase = ({ key, name, text }) =>
    confirmErasing(app, () => noticed.refresh(), { action: app.t("erase"), text: `${name}: ${text}`, command: "memories/erase", data: { key } });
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
    const noticed = noticedList(app);
    const among = (name) => field(app.t(`memory.${name}`), select(name, [["", app.t("all")], ...app.choices(name)]));
    return h(
      "div.columns",
      factCard(app),
      card(app.t("memory.noticed"), note(app.t("memory.noticed_about")), filters(app, noticed, among("tier")), noticed),
    );
  }
}

define("permear-memory", Memory);
