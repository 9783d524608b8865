// Suggestions: the evidence, and YAML to copy. PERMEAR never installs one.

import { button, card, chip, define, h, note } from "../dom.js";
import { filters, list } from "../list.js";
import { View, create } from "../view.js";

class Suggestions extends View {
  render(app) {
    const refuse = ({ id, title }) =>
      app.ask({
        title: app.t("suggestions.refuse"),
        body: [h("p", title), note(app.t("suggestions.refuse_about"))],
        action: app.t("suggestions.refuse"),
        dangerous: true,
        work: async () => {
          await app.call("suggestions/refuse", { suggestion_id: id });
          await suggestions.refresh();
        },
      });
    const restore = async ({ id }) => {
      if (await app.attempt(() => app.call("suggestions/restore", { suggestion_id: id }))) await suggestions.refresh();
    };
    const row = (suggestion) => {
      const { title, fate, made, evidence, yaml } = suggestion;
      const code = yaml && h("textarea.code", { readonly: true, rows: yaml.trim().split("\n").length, wrap: "off", "aria-label": "YAML" }, yaml.trim());
      // navigator.clipboard needs HTTPS, which many homes do without.
      const copy = () => {
        code.select();
        if (document.execCommand("copy")) app.tell(app.t("suggestions.copied"));
      };
      return h(
        "li",
        h("h3", title),
        h("div.meta", chip(app.t(`suggestions.fate.${fate}`), fate === "open" ? "accent" : "plain"), app.moment(made, { dateStyle: "medium" })),
        h("p", evidence),
        code,
        h(
          "div.actions",
          fate !== "refused" && button(app.t("suggestions.refuse"), () => refuse(suggestion), "danger"),
          fate !== "open" && button(app.t("suggestions.restore"), () => restore(suggestion)),
          code && button(app.t("suggestions.copy"), copy, "primary"),
        ),
      );
    };
    const suggestions = list(app, "suggestions/list", { row, empty: app.t("suggestions.none") });
    return card(null, note(app.t("suggestions.about")), filters(app, suggestions), suggestions, create("suggestions-outlook", app));
  }
}

class Outlook extends View {
  load(app) {
    return app.call("suggestions/outlook");
  }

  render(app, { why_none, next_review }) {
    const at = app.moment(next_review, { dateStyle: "full", timeStyle: "short" });
    return note(why_none && `${why_none} `, app.t("suggestions.next", { at }));
  }
}

define("permear-suggestions-outlook", Outlook);
define("permear-suggestions", Suggestions);
