// The base of every view and list.

import { button, fill, h } from "./dom.js";

/** A subclass has `render`, which returns its children. The maker sets `app` before attaching it. */
export class View extends HTMLElement {
  #latest = 0;

  connectedCallback() {
    this.refresh();
  }

  async refresh() {
    const turn = ++this.#latest;
    let content;
    try {
      content = await this.render(this.app);
    } catch (error) {
      const retry = button(this.app.t("retry"), () => this.refresh());
      content = h("section.card", h("p.problem", { role: "alert" }, this.app.errorText(error)), retry);
    }
    if (turn !== this.#latest) return; // a slow answer must not replace a newer one
    const focused = this.getRootNode().activeElement;
    const name = this.contains(focused) && focused.name;
    fill(this, content);
    if (name) this.querySelector(`[name="${name}"]:enabled`)?.focus();
  }
}

export const create = (name, app, properties = {}) =>
  Object.assign(document.createElement(`permear-${name}`), { app, ...properties });
