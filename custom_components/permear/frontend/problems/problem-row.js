// One problem, with its buttons.

import { entityLink, h } from "../dom.js";
import { icon } from "./headline.js";

/** @import { Problem, Say } from "./types.js" */

// Each urgency has a shape and a word as well as a colour.
const ICONS = { critical: "mdi:alert-octagon", urgent: "mdi:alert", normal: "mdi:information-outline", low: "mdi:clock-outline" };
const ANSWERS = ["take", "snooze", "until_morning"];

/**
 * @typedef {object} RowOptions
 * @property {Say} say
 * @property {(button: string) => unknown} press
 * @property {boolean} isStale It is the last that was heard, and cannot be answered.
 * @property {boolean} linksToSensors
 * @property {string} [why] The answer to Why?, while that is unfolded.
 */

/**
 * @param {Problem} problem
 * @param {RowOptions} options
 */
export function problemRow(problem, { say, press, isStale, linksToSensors, why }) {
  const { id, urgency, state, entity_id, status } = problem;
  const isAnswered = state === "taken" || state === "snoozed";
  const summary = [
    h("span.badge", icon(ICONS[urgency])),
    h(
      "span.lines",
      h("span.urgency", say(`urgency.${urgency}`), isStale && ` · ${say("stale")}`),
      h("span.text", { id: `text-${id}` }, problem.text),
      status && h("span.status", icon(state === "taken" ? "mdi:account-check" : "mdi:bell-sleep"), status),
      problem.is_doubted && h("span.secondary", say("doubted")),
    ),
  ];
  /** @param {Event} event */
  const showMore = ({ currentTarget }) =>
    currentTarget?.dispatchEvent(new CustomEvent("hass-more-info", { bubbles: true, composed: true, detail: { entityId: entity_id } }));
  const buttons = problem.buttons.map(({ button, label }) => {
    const isMain = button === "take" && !isAnswered && urgency !== "low";
    return h(
      isMain ? "button.action.filled" : ANSWERS.includes(button) ? "button.action.tonal" : "button.action",
      {
        type: "button",
        name: `${id}:${button}`,
        "aria-describedby": `text-${id}`,
        "aria-expanded": button === "why" ? `${why !== undefined}` : null,
        onclick: () => press(button),
      },
      label,
    );
  });
  // The answers come first. Where the line is too short, the other buttons go to the next one together.
  const answers = problem.buttons.filter(({ button }) => ANSWERS.includes(button)).length;
  const links = problem.sensors.map((sensor) => entityLink(sensor.entity_id, say("sensor_page", { name: sensor.name })));
  return h(
    `li.${urgency}${isAnswered || isStale ? ".answered" : ""}`,
    { "data-key": id },
    entity_id ? h("button.entry", { type: "button", name: `${id}:more`, onclick: showMore }, summary) : h("div.entry", summary),
    !isStale && h("div.actions", h("div", buttons.slice(0, answers)), h("div", buttons.slice(answers))),
    why !== undefined && h("p.why", why),
    linksToSensors && links.length > 0 && h("div.links", links),
  );
}
