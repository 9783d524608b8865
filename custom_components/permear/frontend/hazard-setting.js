// On a sensor's page: whether it is a hazard. A leak sensor and a rain sensor look the same to Home Assistant.

import { button, card, h, note } from "./dom.js";
import { change } from "./views/rules.js";

/** @import { App } from "./app.js" */

/**
 * @param {App} app
 * @param {{ entity_id: string, name: string, hazard: { is_doubted: boolean, rule_id: string | null } }} sensor
 * @param {() => Promise<unknown>} refresh Shows the page anew after a change.
 */
export function hazardSetting(app, { entity_id, name, hazard: { is_doubted, rule_id } }, refresh) {
  const mark = () =>
    app.ask({
      title: app.t("rule.not_a_hazard"),
      body: h("p", app.t("hazard.warning", { name })),
      action: app.t("rule.not_a_hazard"),
      dangerous: true,
      work: () => change(app, "add", { kind: "not_a_hazard", entity_id }, refresh),
    });
  const confirm = async () => {
    if (rule_id) return change(app, "remove", { rule_id }, refresh);
    await app.call("entities/confirm_hazard", { entity_id });
    app.tell(app.t("saved"));
    await refresh();
  };
  return card(
    app.t("hazard.title"),
    h("p", app.t(rule_id ? "hazard.marked" : is_doubted ? "hazard.doubted" : "hazard.real")),
    !rule_id && note(app.t("hazard.about")),
    h(
      "div.actions",
      !rule_id && button(app.t("rule.not_a_hazard"), mark, "danger"),
      (rule_id || is_doubted) && button(app.t("hazard.confirm"), () => app.attempt(confirm), "primary"),
    ),
  );
}
