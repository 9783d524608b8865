// The line above the problems. Only here is it decided whether to say that all is quiet.

import { h } from "../dom.js";

/** @import { Board, Say } from "./types.js" */

/** @type {Record<string, string>} */
const ICONS = {
  disconnected: "mdi:lan-disconnect",
  not_running: "mdi:power-plug-off-outline",
  failing: "mdi:alert-circle-outline",
  starting: "mdi:timer-sand",
  learning: "mdi:timer-sand",
};

/** @param {string} name */
export const icon = (name) => h("ha-icon", { icon: name, "aria-hidden": "true" });

/**
 * Return nothing where the problems speak for themselves.
 * @param {Board} board
 * @param {Say} say
 */
export function headline({ sight, watched = 0, notes = [], problems, low }, say) {
  /**
   * @param {string} tone
   * @param {string} symbol
   * @param {string} title
   * @param {string[]} lines
   */
  const line = (tone, symbol, title, lines) =>
    h(`div.entry.${tone}`, h("span.badge", icon(symbol)), h("div", h("p.title", title), lines.map((text) => h("p.secondary", text))));

  if (sight !== "clear") {
    const isPassing = sight === "starting" || sight === "learning";
    return line(isPassing ? "low" : "urgent", ICONS[sight] ?? "mdi:eye-off-outline", say(`sight.${sight}`), notes);
  }
  if (notes.length) return line("urgent", ICONS.failing, notes[0], notes.slice(1));
  if (problems?.total) return null;
  const count = say(watched === 1 ? "one_thing" : "things", { count: watched });
  return low?.total
    ? line("normal", "mdi:eye-outline", say("nothing_pressing", { things: count }), [])
    : line("good", "mdi:check", say("all_quiet", { things: count }), []);
}
