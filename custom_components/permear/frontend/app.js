// What every view works with: Home Assistant, the user's words, and ways to tell and to ask the user.

import { showDialog } from "./dialog.js";
import { button, fill, form, h, submit } from "./dom.js";
import { localeOf } from "./locale.js";

export class App {
  #words = {};
  #locale = "en";
  #toast;
  /** Fires "change" when Home Assistant says that anything may have changed. */
  changes = new EventTarget();

  constructor(root) {
    this.root = root;
    this.#toast = h("div.toast", { role: "status" });
    root.append(this.#toast);
  }

  async loadWords() {
    const { language, words, rights } = await this.call("words");
    this.rights = rights;
    this.#words = words;
    this.#locale = this.hass.language.startsWith(language) ? this.hass.language : language;
    return language;
  }

  /** The user's language and clock. Every message to the server carries them. */
  get locale() {
    return localeOf(this.hass);
  }

  call(command, data = {}) {
    if (!this.hass.connection.connected) return Promise.reject(); // it would never be answered, and its view would wait for ever
    return this.hass.callWS({ type: `permear/${command}`, ...this.locale, ...data });
  }

  t(key, values = {}) {
    const sentence = key.split(".").reduce((entry, part) => entry[part], this.#words);
    return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  /** Return pairs of key and label, for a select. */
  choices(key) {
    return Object.entries(key.split(".").reduce((entry, part) => entry[part], this.#words));
  }

  number = (value, options = {}) => value.toLocaleString(this.#locale, { maximumFractionDigits: 1, ...options });
  percent = (share) => this.number(share, { style: "percent", maximumFractionDigits: 0 });
  days = (count) => this.number(count, { style: "unit", unit: "day", unitDisplay: "long" });

  /** Times are the home's, on the user's clock, as they are in the sentences beside them. */
  moment(at, options = { dateStyle: "medium", timeStyle: "short" }) {
    const date = new Date(typeof at === "number" ? at * 1000 : at);
    return date.toLocaleString(this.#locale, { timeZone: this.hass.config.time_zone, hourCycle: this.locale.hour12 ? "h12" : "h23", ...options });
  }

  /** Write a time of day, which is given as "22:30". */
  time(ofDay) {
    return this.moment(`2024-01-01T${ofDay}Z`, { timeZone: "UTC", timeStyle: "short" });
  }

  /** Write a full hour in little room: "18:00" or "6 PM". */
  hour(hour) {
    return this.moment(new Date(Date.UTC(2024, 0, 1, hour)), { timeZone: "UTC", ...(this.locale.hour12 ? { hour: "numeric" } : { timeStyle: "short" }) });
  }

  /** Monday is 0. 1 January 2024 was one. */
  weekday = (index) => new Date(2024, 0, 1 + index).toLocaleString(this.#locale, { weekday: "short" });

  errorText(error) {
    return error?.code === "not_loaded" ? this.t("not_running") : (error?.message ?? this.t("no_connection"));
  }

  tell(text, action) {
    const close = h("button", { type: "button", onclick: () => this.hush() }, this.t("close"));
    fill(this.#toast, h("span", text), action, close);
  }

  hush() {
    fill(this.#toast);
  }

  /** Do some work, tell the user if it fails, and return whether it went well. */
  async attempt(work) {
    try {
      await work();
      return true;
    } catch (error) {
      this.tell(this.errorText(error));
      return false;
    }
  }

  /** Show a form in a dialog. If `work` fails, the dialog says why and keeps what was typed. */
  ask({ title, body, action, work, dangerous = false }) {
    const problem = h("p.problem", { role: "alert" });
    const cancel = button(this.t("cancel"), () => dialog.close());
    const go = dangerous ? h("button.danger", { type: "submit" }, action) : submit(action);
    const run = async (values) => {
      try {
        await work(values);
        dialog.close();
      } catch (error) {
        fill(problem, this.errorText(error));
      }
    };
    const dialog = h("dialog", { "aria-label": title }, form(run, h("h2", title), body, problem, h("div.actions", cancel, go)));
    showDialog(this.root, dialog);
  }
}
