// One fact in a list, with the controls that the user may use.

import { button, chip, entityLink, fill, h, note } from "../dom.js";
import { edit, forget, makePrivate, share, undo } from "./dialogs.js";

/** @import { App } from "../app.js" */
/** @import { Fact, Version } from "./types.js" */

/** @type {(app: App, version: Version) => string} */
const origin = (app, { speaker, at }) => [speaker, app.moment(at, { dateStyle: "medium" })].filter(Boolean).join(", ");

/** @type {(app: App, fact: Fact) => string} */
function lifespan(app, { until, is_over, kept, strength }) {
  if (until) return app.t(is_over ? "memory.over" : "memory.until", { day: app.moment(until - 1, { dateStyle: "medium" }) });
  return kept ? app.t("memory.kept") : app.t("memory.strength", { percent: app.percent(strength) });
}

/** @type {(app: App, fact: Fact) => HTMLElement} */
function source(app, fact) {
  const earlier = h("div");
  const load = async () => {
    /** @type {Version[]} */
    const versions = await app.call("facts/history", { fact_id: fact.id });
    fill(earlier, versions.map((old) => note(app.t("memory.replaced", { old: old.text }), ` (${origin(app, old)})`)));
  };
  /** @type {HTMLElement} */
  const details = h(
    "details",
    { ontoggle: () => details.hasAttribute("open") && app.attempt(load) },
    h("summary", app.t("memory.source")),
    fact.words && h("blockquote.message", fact.words),
    earlier,
  );
  return details;
}

/** @type {(app: App, fact: Fact, refresh: () => Promise<void>) => HTMLElement} */
export function factRow(app, fact, refresh) {
  /** @type {(key: string, open: typeof edit, tone?: "danger") => HTMLElement} */
  const control = (key, open, tone) => button(app.t(key), () => open(app, fact, refresh), tone);
  const { may } = fact;
  return h(
    "li.split.fact",
    h(
      "div",
      h("p.message", fact.text),
      h(
        "div.meta",
        fact.private ? h("span.chip.accent", h("ha-icon", { icon: "mdi:lock" }), app.t("memory.private")) : chip(app.t("memory.shared")),
        !fact.kept && chip(app.t("memory.in_passing"), "warm"),
        h("span", app.t(`category.${fact.category}`)),
        h("span", origin(app, fact)),
        h("span", lifespan(app, fact)),
        fact.entities.map(({ entity_id, name }) => h("span", entityLink(app.rights === "admin" ? entity_id : null, name))),
      ),
      Boolean(fact.words || fact.replaced) && source(app, fact),
    ),
    h(
      "div.actions",
      may.forget && (!fact.kept || fact.replaced) && control("rules.undo", undo),
      may.edit && fact.private && control("memory.share", share),
      may.make_private && control("memory.make_private", makePrivate),
      may.edit && control("memory.edit", edit),
      may.forget && control("memory.forget", forget, "danger"),
    ),
  );
}
