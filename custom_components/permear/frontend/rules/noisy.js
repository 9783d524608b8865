// Sending a change of the rules. One that would have told very often is asked about first.

import { button, h } from "../dom.js";

/** @import { App } from "../app.js" */

/**
 * Return the confirmation. It fails if the user thinks better of it, so that a form keeps what was typed.
 * @param {App} app
 * @param {string} command
 * @param {object} data
 * @returns {Promise<{ text: string }>}
 */
export async function send(app, command, data) {
  /** @type {{ text: string, is_a_question?: boolean }} */
  const answer = await app.call(command, data);
  if (!answer.is_a_question) return answer;
  if (!(await agrees(app, answer.text))) throw new Error(app.t("rules.not_saved"));
  return app.call(command, { ...data, anyway: true });
}

/**
 * @param {App} app
 * @param {string} question
 * @returns {Promise<boolean>}
 */
function agrees(app, question) {
  const title = app.t("rules.noisy");
  const answers = [button(app.t("no"), () => dialog.close()), button(app.t("yes"), () => dialog.close("yes"), "primary")];
  const content = h("div.stack", h("h2", title), h("p", question), h("div.actions", answers));
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog.question", { role: "alertdialog", "aria-label": title }, content));
  app.root.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
