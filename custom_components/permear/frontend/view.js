// The base of every view and list.

import { button, h } from "./dom.js";
import { redraw, untilReleased } from "./redraw.js";

/**
 * A subclass has `render`, which returns its children. The maker sets `app` before attaching it.
 * One that shows data fetches it in `load`, and is drawn anew when a push finds it changed. Forms go in the others.
 */
export class View extends HTMLElement {
  #latest = 0;
  #shown = null;
  #updates = 0;

  /** Pushes that come during a slow answer make one more request, and do not overtake it. */
  #update = async () => {
    if (this.#updates++) return;
    while (this.#updates && this.isConnected) {
      const seen = this.#updates;
      await this.refresh({ ifChanged: true });
      this.#updates -= seen;
    }
    this.#updates = 0;
  };

  connectedCallback() {
    if (this.load) this.app.changes.addEventListener("change", this.#update);
    this.#update();
  }

  disconnectedCallback() {
    this.app.changes.removeEventListener("change", this.#update);
  }

  async refresh({ ifChanged = false } = {}) {
    const turn = ++this.#latest;
    if (!ifChanged) this.#shown = null;
    const show = (shown, draw) => {
      if (turn !== this.#latest || shown === this.#shown) return; // a slow answer must not replace a newer one
      redraw(this, draw);
      this.#shown = shown;
    };
    try {
      const data = await this.load?.(this.app);
      if (ifChanged) await untilReleased(this);
      show(JSON.stringify(data), () => this.render(this.app, data));
    } catch (error) {
      const retry = button(this.app.t("retry"), () => this.refresh());
      const text = this.app.errorText(error);
      show(text, () => h("section.card", h("p.problem", { role: "alert" }, text), retry));
    }
  }
}

export const create = (name, app, properties = {}) =>
  Object.assign(document.createElement(`permear-${name}`), { app, ...properties });
