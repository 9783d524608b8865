// One entity: what is usual for it, how it is treated, and all that is known of it.

import { button, card, checkbox, define, field, h, note, select } from "../dom.js";
import { hazardSetting } from "../hazard-setting.js";
import { durationPlot, levelPlot, weekPlot } from "../plots.js";
import { View } from "../view.js";
import { decisionList } from "./decisions.js";
import { factList } from "./facts.js";
import { ruleList } from "./rules.js";

class Entity extends View {
  /** They are kept, each at its page, when the rest is drawn anew. */
  #lists;

  async load(app) {
    const entity = await app.call("entities/get", { entity_id: this.entityId });
    return { entity, state: app.hass.states[this.entityId] };
  }

  render(app, { entity, state }) {
    const about = { entity_id: this.entityId };
    const { week, durations, levels } = entity.plots;
    this.#lists ??= { rules: ruleList(app, about, this), facts: factList(app, about), decisions: decisionList(app, about) };
    const summary = card(
      entity.name,
      h("div.meta", [entity.area, entity.entity_id, state && app.hass.formatEntityState(state)].map((text) => text && h("span", text))),
      h("p", entity.usual),
      entity.notes.map((text) => note(text)),
    );
    return [
      h("div.columns", summary, this.#treatment(app, entity)),
      entity.hazard && hazardSetting(app, entity, () => this.refresh()),
      h("div.columns", week && weekPlot(app, week), durations && durationPlot(app, durations), levels && levelPlot(app, levels)),
      h(
        "div.columns",
        card(app.t("rules.title"), this.#lists.rules),
        card(app.t("memory.facts"), this.#lists.facts),
      ),
      card(app.t("decisions.title"), this.#lists.decisions),
    ];
  }

  #treatment(app, entity) {
    const change = async (command, data) => {
      if (await app.attempt(() => app.call(`entities/${command}`, { entity_id: this.entityId, ...data }))) {
        app.tell(app.t("saved"));
      }
      await this.refresh();
    };
    const watched = checkbox(app.t("entities.watch"), {
      name: "watched",
      checked: entity.watched,
      disabled: !entity.may_be_watched,
      onchange: ({ target }) => change("set_watched", { watched: target.checked }),
    });
    const priority = select("priority", [["", app.t("entities.automatic")], ...app.choices("priority")], `${entity.priority ?? ""}`);
    priority.disabled = entity.is_hazard || !entity.watched;
    priority.onchange = () => change("set_priority", { priority: priority.value ? Number(priority.value) : null });
    const shift = entity.priority === null && entity.priority_shift;
    return card(
      null,
      watched,
      entity.is_hazard && note(app.t("entities.hazard")),
      !entity.is_hazard && field(app.t("axis.priority"), priority),
      shift && note(app.t(shift > 0 ? "entities.raised" : "entities.lowered")),
      h("div.actions", button(app.t("entities.erase"), () => this.#erase(app, entity), "danger")),
    );
  }

  #erase(app, { name }) {
    app.ask({
      title: app.t("entities.erase"),
      body: h("p", app.t("entities.erase_about", { name })),
      action: app.t("erase"),
      dangerous: true,
      work: async () => {
        await app.call("entities/erase", { entity_id: this.entityId });
        await this.refresh();
      },
    });
  }
}

define("permear-entity", Entity);
