// The first view after set-up: what PERMEAR found, what it would have told, and the questions worth answering.

import { button, card, define, h, note } from "./dom.js";
import { ThingEditor } from "./thing-editor.js";
import { View } from "./view.js";
import { questionCard } from "./views/things.js";

/** @import { App } from "./app.js" */
/** @import { Questions } from "./thing-types.js" */
/** @typedef {{ found: string, inherited: string[], hindsight: string, has_history: boolean, examples: string[], suggestions: number }} Findings */
/** @typedef {{ is_coming: boolean } | (Findings & { questions: Questions })} Shown */

const MOST_QUESTIONS = 3;

class Welcome extends View {
  /**
   * @param {App} app
   * @returns {Promise<Shown>}
   */
  async load(app) {
    /** @type {{ is_coming: boolean } | Findings} */
    const welcome = await app.call("welcome");
    return "found" in welcome ? { ...welcome, questions: await app.call("things/questions") } : welcome;
  }

  /**
   * @param {App} app
   * @param {Shown} welcome
   */
  render(app, welcome) {
    this.hidden = "is_coming" in welcome && !welcome.is_coming;
    if ("is_coming" in welcome) {
      const busy = h("progress", { "aria-label": app.t("welcome.title") });
      return welcome.is_coming && card(app.t("welcome.title"), h("p", { role: "status" }, app.t("welcome.coming")), busy);
    }
    const { found, inherited, hindsight, has_history, examples, suggestions, questions } = welcome;
    const dismiss = async () => (await app.attempt(() => app.call("welcome/dismiss"))) && this.refresh();
    /** @param {string} view */
    const link = (view) => h("a", { href: `/permear/${view}` }, app.t(`welcome.see_${view}`));
    const summary = card(
      app.t("welcome.title"),
      h("p", found),
      inherited.length > 0 && h("p", inherited.join(" ")),
      h("p", hindsight),
      examples.length > 0 && h("ul.promises", examples.map((text) => h("li", text))),
      h("div.meta", link("things"), has_history && link("preview"), suggestions > 0 && link("suggestions")),
      note(app.t("welcome.test")),
      h("div.actions", button(app.t("welcome.dismiss"), dismiss)),
    );
    const finished = questions.finished.slice(0, Math.max(MOST_QUESTIONS - questions.roles.length, 0));
    const asked = questionCard(app, new ThingEditor(app, () => this.refresh()), { ...questions, finished });
    return asked ? h("div.columns", summary, asked) : summary;
  }
}

define("permear-welcome", Welcome);
