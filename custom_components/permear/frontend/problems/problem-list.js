// What is wrong right now, as Home Assistant pushes it. The card and Today both show this.

import { define, fill, h } from "../dom.js";
import { isSameLocale, localeOf } from "../locale.js";
import { redraw, untilReleased } from "../redraw.js";
import { subscribe } from "../subscription.js";
import { headline, icon } from "./headline.js";
import { problemRow } from "./problem-row.js";
import { STYLES } from "./styles.js";

/** @import { Hass } from "../hass.js" */
/** @import { Answer, Board, Listed, Problem, Say, Words } from "./types.js" */

// The user's own words come with the first board. These are for a card that has never had one.
const FIRST_WORDS = { sight: { not_running: "PERMEAR is not running", disconnected: "No connection to Home Assistant" } };
// Long enough for a tap. A new alarm must not wait for a finger that rests on the screen.
const LONGEST_PRESS_MS = 500;
// After this it is taken away, or whoever reads down the page would find an alarm that is long over.
const SPOKEN_FOR_MS = 15_000;

export class ProblemList extends HTMLElement {
  /** Whether a hazard links to its sensor's page in the panel. */
  linksToSensors = false;

  /** @type {Hass | undefined} */
  #hass;
  /** @type {(() => void) | undefined} */
  #unsubscribe;
  /** @type {Words} */
  #words = FIRST_WORDS;
  /** @type {Board | undefined} */
  #board;
  /** @type {Problem[]} They stay in sight while nothing newer can be had. */
  #lastKnown = [];
  /** @type {Map<string, string>} The answers to Why? that are unfolded, by problem. */
  #whys = new Map();
  /** @type {Set<string>} The problems whose press has not been answered yet. */
  #pressed = new Set();
  #showsLow = false;
  #content = h("div.content");
  #notice = h("div.notice");
  /** Screen readers read out what is put here. */
  #spoken = h("div.spoken", { "aria-live": "polite" });

  constructor() {
    super();
    fill(this.attachShadow({ mode: "open" }), h("style", STYLES), this.#content, this.#notice, this.#spoken);
  }

  /** @param {Hass} hass */
  set hass(hass) {
    const old = this.#hass;
    this.#hass = hass;
    if (hass.connection !== old?.connection || !isSameLocale(localeOf(hass), localeOf(old))) this.#follow();
  }

  connectedCallback() {
    this.#follow();
  }

  disconnectedCallback() {
    this.#follow();
    // A dashboard keeps the cards of its other views. This one must not come back with what it said hours ago.
    this.#board = undefined;
    fill(this.#content);
  }

  #follow() {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    this.#pressed.clear();
    if (!this.#hass || !this.isConnected) return;
    const message = { type: "permear/problems/subscribe", ...localeOf(this.#hass) };
    this.#unsubscribe = subscribe(this.#hass.connection, message, this.#show, (sight) => this.#show({ sight }));
  }

  /** @type {Say} */
  #say = (key, values = {}) => {
    /** @type {Words | string} */
    let entry = this.#words;
    for (const part of key.split(".")) entry = /** @type {Words} */ (entry)[part];
    return `${entry}`.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(this.#hass?.language));
  };

  /** @param {Board} board */
  #show = async (board) => {
    this.#words = board.words ?? this.#words;
    if (board.problems) {
      const { items } = board.problems;
      const news = items.filter(({ id, status }) => !this.#lastKnown.some((old) => old.id === id && old.status === status));
      if (this.#board && news.length) this.#speak(news.map((each) => this.#sentence(each)).join(" "));
      this.#lastKnown = items;
      const open = new Set([...items, ...(board.low?.items ?? [])].map(({ id }) => id));
      for (const id of this.#whys.keys()) if (!open.has(id)) this.#whys.delete(id);
    } else {
      this.#pressed.clear();
      if (board.sight !== this.#board?.sight) this.#speak(this.#say(`sight.${board.sight}`));
    }
    this.#board = board;
    await untilReleased(this.#content, LONGEST_PRESS_MS);
    this.#draw();
  };

  /** @param {Problem} problem */
  #sentence({ urgency, text, status }) {
    return `${this.#say(`urgency.${urgency}`)}: ${text} ${status ?? ""}`;
  }

  /** @param {string} text */
  #speak(text) {
    const sentence = h("p", text);
    this.#spoken.append(sentence);
    setTimeout(() => sentence.remove(), SPOKEN_FOR_MS);
  }

  #draw() {
    if (!this.#board) return;
    const { problems = { items: this.#lastKnown, total: 0 }, low } = this.#board;
    // A problem comes before anything that PERMEAR has to say of itself, unless that is that the list is stale.
    const parts = [this.#rows(problems), headline(this.#board, this.#say)];
    if (!this.#board.problems) parts.reverse();
    this.toggleAttribute("pressing", problems.items.length > 0);
    redraw(this.#content, () => [parts, low && low.total > 0 && this.#low(low)]);
  }

  /** @param {Listed} listed */
  #rows({ items, total }) {
    const rows = items.map((problem) =>
      problemRow(problem, {
        say: this.#say,
        press: (button) => this.#press(problem.id, button),
        isStale: !this.#board?.problems,
        linksToSensors: this.linksToSensors,
        why: this.#whys.get(problem.id),
      }),
    );
    const more = total > items.length && h("li.more", this.#say("more", { count: total - items.length }));
    return rows.length > 0 && h("ul", { role: "list" }, rows, more);
  }

  /**
   * Fold the low problems away, so that they do not drown the rest.
   * @param {Listed} low
   */
  #low(low) {
    const onclick = () => {
      this.#showsLow = !this.#showsLow;
      this.#draw();
    };
    return [
      h(
        "button.fold",
        { type: "button", name: "low", "aria-expanded": `${this.#showsLow}`, onclick },
        h("span", this.#say("can_wait", { count: low.total })),
        icon(this.#showsLow ? "mdi:chevron-up" : "mdi:chevron-down"),
      ),
      this.#showsLow && this.#rows(low),
    ];
  }

  /**
   * @param {string} id
   * @param {string} button
   */
  async #press(id, button) {
    if (button === "why" && this.#whys.delete(id)) return this.#draw();
    if (!this.#hass || this.#pressed.has(id)) return;
    // Sent over a closed socket, it would never be answered.
    if (!this.#hass.connection.connected) return this.#tell(this.#say("sight.disconnected"));
    this.#pressed.add(id);
    try {
      /** @type {Answer} */
      const { text, can_undo } = await this.#hass.callWS({
        type: "permear/problems/press",
        ...localeOf(this.#hass),
        problem_id: id,
        button,
      });
      if (text && button === "why") {
        this.#whys.set(id, text);
        this.#speak(text);
        this.#draw();
      } else if (text) {
        this.#tell(text, can_undo ? id : undefined);
      }
    } catch (error) {
      const { code, message } = /** @type {{ code?: string, message?: string }} */ (error);
      this.#tell(code === "not_loaded" ? this.#say("sight.not_running") : (message ?? this.#say("sight.disconnected")));
    } finally {
      this.#pressed.delete(id);
    }
  }

  /**
   * Show a confirmation or a refusal until it is closed, and bring the user to it: its problem may be gone.
   * @param {string} text
   * @param {string} [undoId] The problem whose press can be undone.
   */
  #tell(text, undoId) {
    const close = () => {
      fill(this.#notice);
      this.#content.tabIndex = -1;
      this.#content.focus({ preventScroll: true });
    };
    const sentence = h("p", { tabindex: -1 }, text);
    fill(
      this.#notice,
      sentence,
      undoId && h("button.action", { type: "button", onclick: () => this.#press(undoId, "undo") }, this.#say("undo")),
      h("button.action.close", { type: "button", "aria-label": this.#say("close"), onclick: close }, icon("mdi:close")),
    );
    sentence.focus();
  }
}

define("permear-problems", ProblemList);
