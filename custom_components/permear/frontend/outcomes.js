// How a test message or a test alarm is doing at each chat, phone and notifier.

import { chip, h } from "./dom.js";

/** @import { App } from "./app.js" */

/**
 * @typedef {object} Outcome
 * @property {string} target
 * @property {string | null} owner
 * @property {"sending" | "delivered" | "failed" | "no_answer"} progress
 * @property {string | null} reason
 */

const TONES = /** @type {const} */ ({ sending: "plain", delivered: "accent", failed: "warm", no_answer: "warm" });

/**
 * @param {App} app
 * @param {Outcome[]} outcomes
 */
export function outcomeList(app, outcomes) {
  /** @param {Outcome} outcome */
  const row = ({ target, owner, progress, reason }) =>
    h(
      "li",
      h("p", owner ? `${target} (${owner})` : target, " ", chip(app.t(`sending.${progress}`), TONES[progress])),
      reason && h("p.problem", reason),
    );
  return h("ul.rows", outcomes.map(row));
}
