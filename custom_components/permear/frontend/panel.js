// The panel: Home Assistant's toolbar and tabs, and the view that the address names.

import { App } from "./app.js";
import { define, fill, h } from "./dom.js";
import { isSameLocale } from "./locale.js";
import { subscribe } from "./subscription.js";
import { create } from "./view.js";
import "./views/decisions.js";
import "./views/entities.js";
import "./views/entity.js";
import "./views/facts.js";
import "./views/memory.js";
import "./views/preview.js";
import "./views/quietened.js";
import "./views/rules.js";
import "./views/suggestions.js";
import "./views/things.js";
import "./views/today.js";

const TABS = ["today", "things", "decisions", "entities", "memory", "rules", "quietened", "suggestions", "preview"];

class Panel extends HTMLElement {
  #app;
  #locale;
  #hasWords = false;
  #path = "";
  #narrow = false;
  #menu = h("button.icon", { type: "button", onclick: () => this.#toggleMenu() }, icon("mdi:menu"));
  #settings = h("a.icon", { href: "/config/integrations/integration/permear", hidden: true }, icon("mdi:cog-outline"));
  #tabs = h("nav");
  #main = h("main");
  #unsubscribe;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    const sheets = ["panel.css", "plots.css", "things.css", "rules.css"].map((name) =>
      h("link", { rel: "stylesheet", href: new URL(name, import.meta.url) }),
    );
    fill(root, sheets, h("header", h("div.toolbar", this.#menu, h("h1", "PERMEAR"), this.#settings), this.#tabs), this.#main);
    this.#app = new App(root);
  }

  connectedCallback() {
    const { hass, changes } = this.#app;
    if (hass) this.#unsubscribe ??= subscribe(hass.connection, { type: "permear/changes" }, () => changes.dispatchEvent(new Event("change")));
  }

  disconnectedCallback() {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }

  set hass(hass) {
    this.#app.hass = hass;
    for (const picker of this.shadowRoot.querySelectorAll("ha-selector")) picker.hass = hass;
    if (this.isConnected) this.connectedCallback();
    this.style.colorScheme = hass.themes.darkMode ? "dark" : "light";
    this.#placeMenu();
    if (!isSameLocale(this.#app.locale, this.#locale)) {
      this.#locale = this.#app.locale;
      this.#translate();
    }
  }

  set narrow(narrow) {
    this.#narrow = narrow;
    this.#placeMenu();
  }

  set route({ path }) {
    if (path !== this.#path) {
      this.#path = path;
      this.#show();
    }
  }

  async #translate() {
    const app = this.#app;
    try {
      this.lang = await app.loadWords();
    } catch {
      this.#locale = undefined; // the connection is down, and Home Assistant sets `hass` again once it is back
      return;
    }
    this.#hasWords = true;
    this.#menu.ariaLabel = app.t("menu");
    this.#settings.ariaLabel = this.#settings.title = app.t("settings");
    this.#settings.hidden = this.#tabs.hidden = app.rights !== "admin";
    fill(this.#tabs, TABS.map((tab) => h("a", { href: `/permear/${tab}` }, app.t(`${tab}.title`))));
    this.#show();
  }

  #show() {
    if (!this.#hasWords) return;
    if (this.#app.rights !== "admin") {
      const isForAdmins = TABS.includes(this.#path.split("/")[1]) && !this.#path.startsWith("/memory");
      fill(this.#main, create("facts", this.#app));
      if (isForAdmins) this.#app.tell(this.#app.t("for_admins"));
      return;
    }
    const [, asked, entityId] = this.#path.split("/");
    const tab = TABS.includes(asked) ? asked : TABS[0];
    [...this.#tabs.children].forEach((link, index) => (link.ariaCurrent = TABS[index] === tab ? "page" : null));
    this.#tabs.children[TABS.indexOf(tab)].scrollIntoView({ block: "nearest", inline: "center" });
    this.#app.hush();
    fill(this.#main, tab === "entities" && entityId ? create("entity", this.#app, { entityId }) : create(tab, this.#app));
    this.#main.scrollTop = 0;
  }

  #placeMenu() {
    this.#menu.hidden = !this.#narrow && this.#app.hass?.dockedSidebar !== "always_hidden";
  }

  #toggleMenu() {
    this.dispatchEvent(new Event("hass-toggle-menu", { bubbles: true, composed: true }));
  }
}

function icon(name) {
  return h("ha-icon", { icon: name });
}

define("permear-panel", Panel);
