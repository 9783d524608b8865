// Decisions: a timeline of all that was judged, with the four axes and the reason.

import { card, chip, define, entityLink, field, h, note, select } from "../dom.js";
import { filters, list } from "../list.js";
import { View } from "../view.js";

const AXES = ["novelty", "anomaly", "priority", "user_match"];
const TONES = { tell: "accent", brief: "warm", drop: "plain", wait: "warm" };

export function decisionList(app, query) {
  const day = (decision) => decision && app.moment(decision.at, { dateStyle: "full" });
  const figure = (label, value) => h("div", h("dt", label), h("dd", app.number(value)));
  const row = (decision, newer) =>
    h(
      "li",
      day(decision) !== day(newer) && h("h3", day(decision)),
      h(
        "div.meta",
        app.moment(decision.at, { timeStyle: "short" }),
        chip(app.t(`verdict.${decision.verdict}`), TONES[decision.verdict]),
        entityLink(decision.entity_id, app.t(`kind.${decision.kind}`)),
      ),
      h("p.message", decision.text),
      note(decision.reason),
      h(
        "dl.axes",
        AXES.map((axis) => figure(app.t(`axis.${axis}`), decision[axis])),
        figure(app.t("axis.total"), decision.total),
        figure(app.t("threshold"), decision.threshold),
      ),
    );
  return list(app, "decisions/list", { row, query, empty: app.t("decisions.none") });
}

class Decisions extends View {
  render(app) {
    const decisions = decisionList(app);
    const verdict = field(app.t("decisions.verdict"), select("verdict", [["", app.t("all")], ...app.choices("verdict")]));
    const help = h("details", h("summary", app.t("decisions.help")), note(app.t("decisions.about")));
    return card(null, filters(app, decisions, verdict), help, decisions);
  }
}

define("permear-decisions", Decisions);
