// Today: what is wrong, who is told, what was told and what was not, and whether it is working.

import { card, chip, define, entityLink, h, note } from "../dom.js";
import { ProblemList } from "../problems/problem-list.js";
import { View, create } from "../view.js";
import "../welcome.js";
import "./recipients.js";

class Today extends View {
  render(app) {
    const problems = Object.assign(new ProblemList(), { hass: app.hass, linksToSensors: true });
    return [create("welcome", app), h("section.card.flush", problems), create("recipients", app), create("today-figures", app)];
  }
}

class TodayFigures extends View {
  load(app) {
    return app.call("today");
  }

  render(app, today) {
    return h(
      "div.stack",
      h("div.columns", messages(app, today.messages), untold(app, today)),
      working(app, today),
    );
  }
}

function watching(app, today) {
  const counts = ["watched", "unreachable", "undelivered"].filter((key) => key === "watched" || today[key]);
  return h(
    "div.meta",
    counts.map((key) => h("span", app.t(`today.${key}`, { count: app.number(today[key]) }))),
    today.modes.map((mode) => chip(app.t(`rule.${mode}`), "warm")),
  );
}

function funnel(app, { changes, suppressed, held, told, messages }) {
  const steps = { changes, judged: suppressed + held + told, suppressed, held, told, messages };
  const rows = Object.entries(steps).map(([key, count]) => [h("span", app.t(`today.funnel.${key}`)), h("strong", app.number(count))]);
  return h("div.stack", h("h3", app.t("today.funnel.title")), h("div.counts", rows));
}

function working(app, today) {
  const [least, most] = today.threshold_range;
  const [start, end] = today.checks.map((time) => app.time(time));
  const maturity = app.t("today.maturity", { percent: app.percent(today.maturity) });
  const points = { sensitivity: app.t(`sensitivity.${today.sensitivity}`), points: app.number(today.threshold), least, most };
  return card(
    app.t("today.working"),
    watching(app, today),
    h(
      "div.columns",
      h(
        "div.stack",
        h("p", app.t("today.checks", { start, end })),
        h("label.field", h("span", maturity), h("progress", { value: today.maturity })),
        h("details", h("summary", app.t("today.how")), note(app.t("today.threshold_about", points))),
      ),
      funnel(app, today.funnel),
    ),
  );
}

function untold(app, { held, open, gives_briefing: givesBriefing }) {
  const [items, total] = [[...held.items, ...open.items], held.total + open.total];
  const why = (standing) => app.t(`today.standing.${standing === "held" && !givesBriefing ? "no_briefing" : standing}`);
  const row = (item) => h("li", h("p", entityLink(item.entity_id, item.text)), note(why(item.standing)));
  return card(
    app.t("today.untold"),
    total ? h("ul.rows", items.map(row)) : note(app.t("today.nothing_untold")),
    total > items.length && note(app.t("today.more", { count: app.number(total - items.length) })),
    h("p", h("a", { href: "/permear/decisions" }, app.t("today.all_decisions"))),
  );
}

function messages(app, sent) {
  const row = ({ at, channel, delivered, text }) =>
    h(
      "li",
      h("p.message", text),
      h("div.meta", chip(app.t(`channel.${channel}`)), app.moment(at), !delivered && chip(app.t("today.not_delivered"), "warm")),
    );
  return card(app.t("today.messages"), sent.length ? h("ul.rows", sent.map(row)) : note(app.t("today.no_messages")));
}

define("permear-today-figures", TodayFigures);
define("permear-today", Today);
