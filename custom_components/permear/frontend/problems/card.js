// The dashboard card, `custom:permear-card`.

import { define, fill, h } from "../dom.js";
import { ProblemList } from "./problem-list.js";

/** @import { Hass } from "../hass.js" */

const TYPE = "permear-card";
// Home Assistant's measure of a card's height.
const ROW_PIXELS = 50;

class Card extends HTMLElement {
  #list = new ProblemList();
  #card = h("ha-card", { style: "height: 100%; overflow: hidden auto" }, this.#list);

  constructor() {
    super();
    fill(this.attachShadow({ mode: "open" }), h("style", ":host { display: block; height: 100%; }"), this.#card);
  }

  static getConfigForm() {
    return { schema: [{ name: "title", selector: { text: {} } }] };
  }

  /** @param {{ title?: unknown }} config */
  setConfig({ title }) {
    Object.assign(this.#card, { header: title ? `${title}` : undefined });
  }

  /** @param {Hass} hass */
  set hass(hass) {
    this.#list.hass = hass;
  }

  getCardSize() {
    return Math.max(Math.ceil(this.#list.offsetHeight / ROW_PIXELS), 2);
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9, rows: "auto" };
  }
}

define(TYPE, Card);
window.customCards ??= [];
window.customCards.push({ type: TYPE, name: "PERMEAR", description: "What is wrong right now, and who has it.", preview: true });
