// Preview: what would have been sent in the last days, at each sensitivity.

import { button, card, chip, define, field, fill, form, h, note, submit } from "../dom.js";
import { TestMessage } from "../test-message.js";
import { View, create } from "../view.js";

/** Settles once Home Assistant knows that this page's last preview is over. It would refuse another until then. */
let ended = Promise.resolve();

class Preview extends View {
  #outcome = h("div.stack");
  /** Ends the preview that is under way, if any. */
  #stop;

  disconnectedCallback() {
    this.#stop?.();
  }

  render(app) {
    const controls = form(
      ({ days }) => this.#run(app, Number(days)),
      field(app.t("preview.days"), h("input", { name: "days", type: "number", min: 1, max: 30, value: 10, required: true })),
      h("div.actions", submit(app.t("preview.run"))),
    );
    fill(this.#outcome, create("preview-result", app));
    return [new TestMessage(app), card(null, h("p", app.t("preview.about")), controls), this.#outcome];
  }

  #run(app, days) {
    if (this.#stop) return;
    const { connection } = app.hass;
    const end = (content) => {
      if (this.#stop !== stop) return; // late news of one that was cancelled
      stop();
      fill(this.#outcome, content, create("preview-result", app));
    };
    const fail = (text) => end(card(null, h("p.problem", { role: "alert" }, text)));
    let onLost;
    const lost = new Promise((resolve) => connection.addEventListener("disconnected", (onLost = resolve)));
    lost.then(() => fail(app.t("no_connection")));
    const bar = h("progress", { max: 100, value: 0 });
    const onEvent = (event) => {
      if (event.error) fail(event.error);
      else if (event.is_done) end();
      else bar.value = event.percent;
    };
    const stop = () => {
      this.#stop = undefined;
      // One that was refused has ended already. So has one whose connection is gone, which may never be answered.
      const unsubscribed = subscription.then((unsubscribe) => unsubscribe()).catch(() => {});
      ended = Promise.race([unsubscribed, lost]).then(() => connection.removeEventListener("disconnected", onLost));
    };
    const message = { type: "permear/preview", ...app.locale, days };
    const subscription = ended.then(() => {
      // Asked over a closed socket, the frontend would neither send it nor ever answer.
      if (!connection.connected) throw new Error(app.t("no_connection"));
      return connection.subscribeMessage(onEvent, message, { resubscribe: false });
    });
    subscription.catch((error) => fail(app.errorText(error)));
    this.#stop = stop;
    fill(this.#outcome, card(null, field(app.t("preview.running"), bar), h("div.actions", button(app.t("cancel"), () => end()))));
  }
}

/** The last result, which Home Assistant keeps. */
class PreviewResult extends View {
  load(app) {
    return app.call("preview/last");
  }

  render(app, preview) {
    const use = async (sensitivity) => {
      if (!(await app.attempt(() => app.call("preview/use_sensitivity", { sensitivity })))) return;
      await this.refresh();
      app.tell(app.t("preview.used", { name: app.t(`sensitivity.${sensitivity}`) }));
    };
    return preview && h("div.stack", result(app, preview, use));
  }
}

function result(app, preview, use) {
  const row = ({ at, channel, text }) => h("li", h("p.message", text), h("div.meta", chip(app.t(`channel.${channel}`)), app.moment(at)));
  const level = ([sensitivity, { count, messages }]) =>
    card(
      null,
      h("h2", app.t(`sensitivity.${sensitivity}`), " ", sensitivity === preview.sensitivity && chip(app.t("preview.yours"), "accent")),
      note(count ? app.t("preview.count", { count: app.number(count) }) : app.t("preview.silent")),
      sensitivity !== preview.sensitivity && h("div", button(app.t("preview.use"), () => use(sensitivity), "primary")),
      h("ul.rows", messages.map(row)),
      count > messages.length && note(app.t("today.more", { count: app.number(count - messages.length) })),
    );
  const figures = { learned: app.days(preview.days_learned), judged: app.days(preview.days_judged), changes: app.number(preview.changes) };
  return [
    card(null, h("p", { role: "status" }, app.t("preview.summary", figures)), note(app.t("preview.made", { at: app.moment(preview.made) }))),
    h("div.columns.three", Object.entries(preview.sensitivities).map(level)),
  ];
}

define("permear-preview-result", PreviewResult);
define("permear-preview", Preview);
