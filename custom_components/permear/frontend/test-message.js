// The test message, with each target's outcome as it comes.

import { button, card, define, fill, h, note } from "./dom.js";
import { outcomeList } from "./outcomes.js";

/** @import { App } from "./app.js" */
/** @import { Outcome } from "./outcomes.js" */

export class TestMessage extends HTMLElement {
  #app;
  #status = h("div.columns", { role: "status" });
  /** Stops following the last one. */
  #stop = () => {};

  /** @param {App} app */
  constructor(app) {
    super();
    this.#app = app;
    const heading = h("div.split", h("p", app.t("preview.test_about")), button(app.t("preview.test"), () => this.#send()));
    fill(this, card(null, heading, this.#status));
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** It is never subscribed to again after a lost connection, which would send another message. */
  #send() {
    const app = this.#app;
    const { connection } = app.hass;
    let isFollowed = true;
    /** @param {string} text */
    const fail = (text) => {
      if (!isFollowed) return;
      this.#stop();
      fill(this.#status, h("p.problem", text));
    };
    const onLost = () => fail(app.t("no_connection"));
    /** @param {{ outcomes: Outcome[] }} event */
    const onEvent = ({ outcomes }) => {
      if (!isFollowed) return;
      fill(this.#status, outcomeList(app, outcomes));
      if (outcomes.every(({ progress }) => progress !== "sending")) this.#stop();
    };

    this.#stop();
    if (!connection.connected) return onLost();
    fill(this.#status, note(app.t("sending.sending")));
    connection.addEventListener("disconnected", onLost);
    const subscription = connection.subscribeMessage(onEvent, { type: "permear/test_message", ...app.locale }, { resubscribe: false });
    subscription.catch((error) => fail(app.errorText(error)));
    this.#stop = () => {
      isFollowed = false;
      this.#stop = () => {};
      connection.removeEventListener("disconnected", onLost);
      // It fails only if the subscription was refused or its connection has closed, which ends it too.
      subscription.then((unsubscribe) => unsubscribe()).catch(() => {});
    };
  }
}

define("permear-test-message", TestMessage);
