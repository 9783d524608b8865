// Picking an entity by its name. Home Assistant loads its own picker only with the pages that use it.

import { field, fill, h } from "../dom.js";
import { constant } from "./controls.js";

/** @import { App } from "../app.js" */
/** @import { Match } from "./types.js" */

const TYPING_PAUSE_MS = 150;
// Closing the list moves what is below it, which must not slip from under a click.
const A_CLICK_MS = 300;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

export class EntityPicker {
  #app;
  #options;
  #chosen;
  #input;
  #list;
  #status = h("p.quiet", { role: "status" });
  /** @type {Match[]} */
  #matches = [];
  #position = 0;
  #latest = 0;

  /**
   * @param {App} app
   * @param {object} options
   * @param {string} options.name The field that gets the entity's id.
   * @param {string} options.value
   * @param {string} options.kind Only what a rule of this kind can be about is offered.
   * @param {boolean} options.required
   * @param {(entityId: string) => unknown} options.onpick It gets an empty id when the choice is given up.
   */
  constructor(app, options) {
    const { name, value, required } = options;
    this.#app = app;
    this.#options = options;
    this.#chosen = constant(name, value);
    // Pressing an option must not take the focus, which would close the list under the pointer.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    const label = app.t(`rules.field.${name}`);
    this.#list = h("ul", { id: `${name}-matches`, role: "listbox", "aria-label": app.t("rules.matches"), hidden: true, tabindex: -1, onmousedown });
    this.#input = h("input", {
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-controls": this.#list.id,
      "aria-expanded": "false",
      autocomplete: "off",
      maxlength: 200,
      placeholder: app.t("rules.search_by_name"),
      required,
      value: String(app.hass.states[value]?.attributes.friendly_name ?? value),
      oninput: () => this.#onTyping(),
      onclick: () => this.#search(),
      onblur: () => setTimeout(() => this.#input.matches(":focus") || this.#close(), A_CLICK_MS),
    });
    this.#input.addEventListener("keydown", (event) => this.#onKey(event));
    this.element = h("div.picker", field(label, this.#input), this.#chosen, this.#list, this.#status);
  }

  #onTyping() {
    this.#input.setCustomValidity(this.#input.value ? this.#app.t("rules.pick_one") : "");
    if (this.#chosen.value) this.#options.onpick((this.#chosen.value = ""));
    this.#matches = []; // Enter must not pick what an earlier search found
    const turn = ++this.#latest;
    setTimeout(() => turn === this.#latest && this.#search(), TYPING_PAUSE_MS);
  }

  async #search() {
    const [app, turn] = [this.#app, ++this.#latest];
    const query = { search: this.#chosen.value ? "" : this.#input.value, kind: this.#options.kind };
    try {
      /** @type {{ items: Match[], has_more: boolean }} */
      const { items, has_more } = await app.call("rules/entities", query);
      if (turn !== this.#latest) return;
      this.#open(items);
      fill(this.#status, items.length ? has_more && app.t("rules.more_matches") : app.t("no_match"));
    } catch (error) {
      fill(this.#status, app.errorText(error));
    }
  }

  /** @param {Match[]} matches */
  #open(matches) {
    this.#matches = matches;
    const options = matches.map((match, position) =>
      h(
        "li",
        { id: `${this.#list.id}-${position}`, role: "option", onclick: () => this.#pick(match) },
        match.name,
        h("span.meta", [match.area, match.entity_id].filter(Boolean).join(" · ")),
      ),
    );
    fill(this.#list, options).hidden = !matches.length;
    this.#input.ariaExpanded = String(matches.length > 0);
    this.#moveTo(0);
  }

  #close() {
    this.#latest++;
    this.#open([]);
    fill(this.#status);
  }

  /** @param {number} position */
  #moveTo(position) {
    this.#position = position;
    [...this.#list.children].forEach((option, each) => (option.ariaSelected = String(each === position)));
    const option = this.#list.children.item(position);
    this.#input.setAttribute("aria-activedescendant", option?.id ?? "");
    option?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [step, count] = [STEPS[event.key], this.#matches.length];
    if (step && count) this.#moveTo((this.#position + step + count) % count);
    else if (step) this.#search();
    else if (event.key === "Enter" && count) this.#pick(this.#matches[this.#position]);
    else if (event.key === "Escape" && !this.#list.hidden) this.#close();
    else return;
    event.preventDefault();
  }

  /** @param {Match} match */
  #pick({ entity_id, name }) {
    this.#chosen.value = entity_id;
    this.#input.value = name;
    this.#input.setCustomValidity("");
    this.#close();
    this.#options.onpick(entity_id);
  }
}
