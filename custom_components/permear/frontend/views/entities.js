// Entities: what is watched, and what could be.

import { card, chip, define, entityLink, field, h, select } from "../dom.js";
import { filters, list } from "../list.js";
import { View } from "../view.js";

class Entities extends View {
  render(app) {
    const row = (entity) =>
      h(
        "li",
        h("p", entityLink(entity.entity_id, entity.name)),
        h(
          "div.meta",
          h("span", entity.area ?? entity.entity_id),
          entity.watched && h("span", app.t("entities.learned", { days: app.days(entity.days) })),
          entity.priority !== null && chip(app.t(`priority.${entity.priority}`), "accent"),
        ),
      );
    const entities = list(app, "entities/list", { row, empty: app.t("entities.none") });
    const choices = [["", app.t("entities.watched")], ["others", app.t("entities.not_watched")]];
    const which = field(app.t("entities.show"), select("others", choices));
    return card(null, filters(app, entities, which, ({ search, others }) => ({ search, watched: !others })), entities);
  }
}

define("permear-entities", Entities);
