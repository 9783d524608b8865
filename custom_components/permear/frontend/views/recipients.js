// Who is told, on Today, and the test alarm.

import { button, card, chip, define, h, note } from "../dom.js";
import { outcomeList } from "../outcomes.js";
import { View } from "../view.js";

/** @import { App } from "../app.js" */
/** @import { Outcome } from "../outcomes.js" */

/**
 * @typedef {object} Recipient
 * @property {string} name
 * @property {string[]} targets
 * @property {{ target: string, at: number, reason: string }[]} failures Of the targets whose last message failed.
 * @property {{ start: string, end: string } | null} quiet
 * @property {boolean} is_contact
 * @property {string | null} least The least urgency that they take, unless they take all.
 */

/**
 * @param {App} app
 * @param {Recipient} recipient
 */
function row(app, { name, targets, failures, quiet, is_contact, least }) {
  const hours = quiet
    ? app.t("recipients.quiet", { start: app.time(quiet.start), end: app.time(quiet.end) })
    : app.t(is_contact ? "recipients.contact" : "recipients.no_quiet");
  const details = [targets.join(", "), hours, least && app.t(`recipients.least.${least}`)];
  return h(
    "li",
    h("p", name, " ", !targets.length && chip(app.t("recipients.no_target"), "warm")),
    targets.length > 0 && h("div.meta", details.map((text) => text && h("span", text))),
    failures.map(({ target, at, reason }) => h("p.problem", app.t("recipients.failed", { target, at: app.moment(at), reason }))),
  );
}

/**
 * @param {App} app
 * @param {{ at: number, outcomes: Outcome[] }} alarm
 */
function lastAlarm(app, { at, outcomes }) {
  return h(
    "div.stack",
    { role: "status" },
    h("h3", app.t("recipients.alarm", { at: app.moment(at, { timeStyle: "short" }) })),
    outcomeList(app, outcomes),
    outcomes.some(({ reason }) => reason) && note(app.t("recipients.tried_again")),
  );
}

class Recipients extends View {
  /** @param {App} app */
  load(app) {
    return app.call("recipients");
  }

  /**
   * @param {App} app
   * @param {{ items: Recipient[], total: number, alarm: { at: number, outcomes: Outcome[] } | null }} recipients
   */
  render(app, { items, total, alarm }) {
    const test = () =>
      app.ask({
        title: app.t("recipients.test"),
        body: h("p", app.t("recipients.test_about")),
        action: app.t("recipients.sound"),
        dangerous: true,
        work: () => app.call("test_alarm").then(() => this.refresh()),
      });
    return card(
      null,
      h("div.split", h("h2", app.t("recipients.title")), button(app.t("recipients.test"), test)),
      h("ul.rows", items.map((recipient) => row(app, alarm ? { ...recipient, failures: [] } : recipient))), // the alarm's list has them
      total > items.length && note(app.t("today.more", { count: app.number(total - items.length) })),
      items.some(({ targets }) => !targets.length) && note(app.t("recipients.no_target_about")),
      alarm && lastAlarm(app, alarm),
    );
  }
}

define("permear-recipients", Recipients);
