// Today: what is wrong, who is told, what else was noticed, the funnel and the threshold.

import { card, chip, define, entityLink, h, note } from "../dom.js";
import { ProblemList } from "../problems/problem-list.js";
import { View, create } from "../view.js";
import "./recipients.js";

class Today extends View {
  render(app) {
    const problems = Object.assign(new ProblemList(), { hass: app.hass, linksToSensors: true });
    return [h("section.card.flush", problems), create("recipients", app), create("today-figures", app)];
  }
}

class TodayFigures extends View {
  load(app) {
    return app.call("today");
  }

  render(app, today) {
    return h(
      "div.stack",
      h("div.columns", conditions(app, "open", today.open), conditions(app, "held", today.held)),
      messages(app, today.messages),
      h("div.columns", funnel(app, today.funnel, watching(app, today)), threshold(app, today)),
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

function funnel(app, { changes, suppressed, held, told, messages }, heading) {
  const steps = { changes, judged: suppressed + held + told, suppressed, held, told, messages };
  // On a linear scale, thousands of changes would leave nothing to see of the rest.
  const widest = Math.log1p(Math.max(...Object.values(steps), 1));
  const rows = Object.entries(steps).map(([key, count]) => [
    h("span", app.t(`today.funnel.${key}`)),
    h("div.track", h("i.bar", { style: `--share: ${Math.log1p(count) / widest}` })),
    h("strong.figure", app.number(count)),
  ]);
  return card(app.t("today.funnel.title"), heading, h("div.bars", rows), note(app.t("today.funnel.scale")));
}

function threshold(app, today) {
  const [least, most] = today.threshold_range;
  const maturity = app.t("today.maturity", { percent: app.percent(today.maturity) });
  return card(
    app.t("threshold"),
    h("p", h("span.big", app.number(today.threshold)), " ", chip(app.t(`sensitivity.${today.sensitivity}`))),
    h("label.field", h("span", maturity), h("progress", { value: today.maturity })),
    note(app.t("today.threshold_about", { least, most })),
    h("div.meta", app.choices("tier").map(([tier, label]) => h("span", `${label}: ${app.number(today.memories[tier])}`))),
  );
}

function conditions(app, name, { items, total }) {
  const row = (item) =>
    h("li", h("p", entityLink(item.entity_id, item.text)), name === "open" && note(app.t(`today.standing.${item.standing}`)));
  return card(
    app.t(`today.${name}`),
    total ? h("ul.rows", items.map(row)) : note(app.t(`today.no_${name}`)),
    total > items.length && note(app.t("today.more", { count: app.number(total - items.length) })),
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
