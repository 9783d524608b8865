// Plots of what is usual, with today drawn over them. Each has its numbers in a table too.

import { card, h, note, table } from "./dom.js";

const HOURS = [...Array(24).keys()];
const hourTicks = (app) => HOURS.filter((hour) => hour % 6 === 0).map((hour) => h("span.tick", app.hour(hour)));

function plot(app, name, drawing, numbers, caption) {
  const legend = h("p.legend", h("i.usual"), app.t("plot.usual"), h("i.today"), app.t("plot.today"));
  Object.assign(drawing, { role: "img", ariaLabel: app.t(`plot.${name}.about`) });
  const details = h("details", h("summary", app.t("plot.as_table")), numbers);
  return card(app.t(`plot.${name}.title`), note(app.t(`plot.${name}.about`), caption && ` ${caption}`), drawing, legend, details);
}

export function weekPlot(app, { weekdays, today }) {
  const cells = ({ days, hours }) => hours.map((count) => h("i.cell", { style: `--share: ${count && count / days}` }));
  const drawing = h(
    "div.week",
    weekdays.map((weekday, index) => [h("span", app.weekday(index)), cells(weekday)]),
    h("strong", app.t("plot.today")),
    today.map((used) => h(used ? "i.cell.today" : "i.cell")),
    h("span"),
    hourTicks(app),
  );
  const listed = (hours, label) => HOURS.filter((hour) => hours[hour]).map(label).join(", ") || "–";
  const rows = weekdays.map(({ days, hours }, index) => [
    app.weekday(index),
    listed(hours, (hour) => `${app.hour(hour)} (${hours[hour]}/${days})`),
  ]);
  rows.push([app.t("plot.today"), listed(today, (hour) => app.hour(hour))]);
  return plot(app, "week", drawing, table([app.t("plot.day"), app.t("plot.hour")], rows));
}

export function durationPlot(app, { buckets, longest_today: longest }) {
  const most = Math.max(...buckets.map(({ share }) => share));
  const label = ({ length, is_last: isLast }) => app.t(isLast ? "plot.over" : "plot.up_to", { length });
  const bar = (bucket) => [
    h("span", label(bucket)),
    h("div.track", h("i.bar", { style: `--share: ${bucket.share / most}` }), bucket.today && h("i.today")),
    h("span.figure", app.percent(bucket.share)),
  ];
  const rows = buckets.map((bucket) => [label(bucket), app.percent(bucket.share)]);
  const numbers = table([app.t("plot.length"), app.t("plot.share")], rows);
  const caption = longest && app.t("plot.longest_today", { length: longest });
  return plot(app, "durations", h("div.bars", buckets.map(bar)), numbers, caption);
}

export function levelPlot(app, { unit, usual, today }) {
  const values = [...usual.flat(), ...today].filter((value) => value !== null);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const height = (value) => (most > least ? (value - least) / (most - least) : 0.5);
  const digits = Math.min(Math.max(1 - Math.floor(Math.log10(most - least || 1)), 0), 3);
  const amount = (value) => `${app.number(value, { maximumFractionDigits: digits })} ${unit ?? ""}`.trim();
  const column = (hour) =>
    h(
      "div.column",
      usual[hour] && h("i.band", { style: `--low: ${height(usual[hour][0])}; --high: ${height(usual[hour][1])}` }),
      today[hour] !== null && h("i.today", { style: `--at: ${height(today[hour])}` }),
    );
  const scale = h("div.scale", [most, (least + most) / 2, least].map((value) => h("span", amount(value))));
  const rows = HOURS.map((hour) => [
    app.hour(hour),
    usual[hour]?.map(amount).join(" – ") ?? "–",
    today[hour] === null ? "–" : amount(today[hour]),
  ]);
  const numbers = table(["hour", "usual", "today"].map((key) => app.t(`plot.${key}`)), rows);
  return plot(app, "levels", h("div.levels", scale, HOURS.map(column), h("span"), hourTicks(app)), numbers);
}
