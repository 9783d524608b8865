// When a rule applies: its moment, its hours and days, who is home, how another entity stands, and its end.

import { field, h, select } from "../dom.js";
import { datePicker, durationPicker, pickedIn, timePicker } from "../pickers/picker.js";
import { constant, follow, part, row, show } from "./controls.js";
import { entityChooser } from "./entity.js";
import { Question } from "./question.js";

/** @import { Child } from "../dom.js" */
/** @import { Controls } from "./controls.js" */

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const MOST_DAYS = 30;

/**
 * Return a select, and the part of the form that goes with each of its options.
 * @param {Controls} controls
 * @param {string} name
 * @param {Record<string, Child>} contents By the field that each sets. The first sets none.
 */
function either({ app, fields }, name, contents) {
  const which = select("", app.choices(`rules.${name}`), Object.keys(contents).find((key) => fields[key]));
  const parts = Object.entries(contents).map(([key, content]) => ({ key, element: part(content) }));
  follow(which, () => parts.forEach(({ key, element }) => show(element, key === which.value)));
  return { which, label: field(app.t(`rules.field.${name}`), which), parts: parts.map(({ element }) => element) };
}

/**
 * @param {Controls} controls
 * @param {"at" | "by"} name
 */
export const setTime = (controls, name) => controls.time(name, { required: true });

/** @param {Controls} controls */
export function moment(controls) {
  const contents = { change: null, standing: constant("standing", "true"), at: setTime(controls, "at"), by: setTime(controls, "by") };
  const { which, label, parts } = either(controls, "moment", contents);
  return { which, element: h("div.fields.leading", label, parts) };
}

/** @param {Controls} controls */
export function days(controls) {
  const { app } = controls;
  const weekdays = controls.ticks("weekdays", WEEKDAYS.map((day, position) => [day, app.weekday(position)]));
  const { label, parts } = either(controls, "days", {
    daily: null,
    weekdays: controls.needsOne(weekdays, app.t("rules.needs_a_day")),
    day_of_month: controls.input("day_of_month", { type: "number", min: 1, max: 31, required: true }),
    date: datePicker(app, { name: "date", label: controls.label("date"), required: true }, controls.text("date")),
  });
  return h("div.stack", label, parts);
}

/**
 * @param {Controls} controls
 * @param {HTMLSelectElement} [chosenMoment] A set time leaves no room for some of the hours.
 */
export function hours(controls, chosenMoment) {
  const [after, before] = ["after", "before"].map((name) => part(controls.time(name)));
  if (chosenMoment) {
    follow(chosenMoment, () => {
      show(after, chosenMoment.value !== "at");
      show(before, !["at", "by"].includes(chosenMoment.value));
    });
  }
  return row(after, before);
}

/** @param {Controls} controls */
export const since = (controls) => controls.time("after", { label: controls.label("since") });

/** @param {Controls} controls */
export const lasting = (controls) =>
  durationPicker(controls.app, { name: "minutes", label: controls.label("minutes"), mostDays: MOST_DAYS }, Number(controls.text("minutes")));

/** @param {Controls} controls */
export const presence = (controls) => controls.choice("someone_home", controls.app.choices("rules.presence").map(([key, label]) => [key === "either" ? "" : key, label]));

/** @param {Controls} controls */
export function otherEntity(controls) {
  const question = new Question(controls.app, "other_", controls.fields);
  const onpick = (/** @type {string} */ entity_id) => question.ask(entity_id ? { entity_id } : null);
  const value = controls.text("other_entity_id");
  if (value) onpick(value);
  return [entityChooser(controls, { kind: "watch", name: "other_entity_id", required: false, onpick }), question.element];
}

/**
 * Home Assistant's picker of a date cannot be emptied again, so whether there is an end is asked first.
 * @param {Controls} controls
 */
export function end(controls) {
  const { app } = controls;
  const [date = "", time = "23:59"] = controls.text("until").split("T");
  const [day, hour] = [
    datePicker(app, { name: "", label: controls.label("end_date"), required: true }, date),
    timePicker(app, { name: "", label: controls.label("end_time"), required: true }, time),
  ];
  const [pickers, until] = [row(day, hour), constant("until", "")];
  follow(pickers, () => {
    const [picked, at] = [day, hour].map(pickedIn);
    until.value = picked && at ? `${picked}T${at}` : "";
  });
  const { label, parts } = either(controls, "end", { never: null, until: [pickers, until] });
  return h("div.stack", label, parts);
}
