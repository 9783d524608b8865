// Who is told, on Today, and the test alarm.

import { button, card, chip, define, h, note } from "../dom.js";
import { View } from "../view.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Recipient
 * @property {string} name
 * @property {string[]} targets
 * @property {{ start: string, end: string } | null} quiet
 * @property {boolean} is_contact
 * @property {string | null} least The least urgency that they take, unless they take all.
 */

/**
 * @param {App} app
 * @param {Recipient} recipient
 */
function row(app, { name, targets, quiet, is_contact, least }) {
  const hours = quiet ? app.t("recipients.quiet", quiet) : app.t(is_contact ? "recipients.contact" : "recipients.no_quiet");
  const details = [targets.join(", "), hours, least && app.t(`recipients.least.${least}`)];
  return h(
    "li",
    h("p", name, " ", !targets.length && chip(app.t("recipients.no_target"), "warm")),
    targets.length > 0 && h("div.meta", details.map((text) => text && h("span", text))),
  );
}

class Recipients extends View {
  /** @param {App} app */
  load(app) {
    return app.call("recipients");
  }

  /**
   * @param {App} app
   * @param {{ items: Recipient[], total: number }} recipients
   */
  render(app, { items, total }) {
    const test = () =>
      app.ask({
        title: app.t("recipients.test"),
        body: h("p", app.t("recipients.test_about")),
        action: app.t("recipients.sound"),
        dangerous: true,
        work: () => app.call("test_alarm"),
      });
    return card(
      null,
      h("div.split", h("h2", app.t("recipients.title")), button(app.t("recipients.test"), test)),
      h("ul.rows", items.map((recipient) => row(app, recipient))),
      total > items.length && note(app.t("today.more", { count: app.number(total - items.length) })),
      items.some(({ targets }) => !targets.length) && note(app.t("recipients.no_target_about")),
    );
  }
}

define("permear-recipients", Recipients);
