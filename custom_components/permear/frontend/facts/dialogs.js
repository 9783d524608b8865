// The dialogs in which a fact is added, changed or erased. Each calls `done` once the server has agreed.

import { checkbox, field, h, note, select } from "../dom.js";

/** @import { App, Dialog } from "../app.js" */
/** @import { Added, Fact } from "./types.js" */
/** @typedef {() => Promise<void>} Done */

/**
 * @param {App} app
 * @param {Fact} [fact] Without one, PERMEAR can be left to choose the category and who can hear it.
 */
function fields(app, fact) {
  /** @type {[string, string][]} */
  const automatic = fact ? [] : [["", app.t("entities.automatic")]];
  const audience = select("audience", [...automatic, ...app.choices("audience")], fact && (fact.private ? "private" : "shared"));
  return [
    field(app.t("memory.text"), h("textarea", { name: "text", rows: 3, required: true }, fact?.text)),
    field(app.t("memory.category"), select("category", [...automatic, ...app.choices("category")], fact?.category)),
    (!fact || fact.private || fact.may.make_private) && field(app.t("memory.who"), audience),
    fact && checkbox(app.t("memory.keep"), { name: "kept", checked: fact.kept }),
  ];
}

/** @param {Record<string, string | undefined>} values */
const contentOf = ({ text, category, audience }) => ({ text, category, private: audience ? audience === "private" : undefined });

/** @type {(app: App, isPrivate: boolean) => string} */
const saved = (app, isPrivate) => app.t(isPrivate ? "memory.saved_private" : "memory.saved_shared");

/** @type {(app: App, done: Done) => void} */
export function add(app, done) {
  /** @param {Record<string, string | undefined>} values */
  const work = async (values) => {
    /** @type {Added} */
    const { fact, rules, replaced } = await app.call("facts/add", contentOf(values));
    const outcome = [...replaced.map((old) => app.t("memory.replaced", { old })), ...rules.map((rule) => rule.text)];
    app.tell([saved(app, fact.private), ...outcome].join(" "));
    await done();
  };
  app.ask({ title: app.t("memory.add"), body: fields(app), action: app.t("save"), work });
}

/** @type {(app: App, fact: Fact, changes: object, done: Done) => Promise<void>} */
async function change(app, fact, changes, done) {
  /** @type {Fact} */
  const changed = await app.call("facts/edit", { ...changes, fact_id: fact.id });
  app.tell(saved(app, changed.private));
  await done();
}

/** @type {(app: App, fact: Fact, done: Done) => void} */
export function edit(app, fact, done) {
  /** @type {Dialog["work"]} */
  const work = (values) => change(app, fact, { ...contentOf(values), kept: "kept" in values }, done);
  app.ask({ title: app.t("memory.edit"), body: fields(app, fact), action: app.t("save"), work });
}

/** @type {(app: App, fact: Fact, done: Done) => void} */
export function share(app, fact, done) {
  const action = app.t("memory.share");
  const body = [h("p.message", fact.text), note(app.t("memory.share_about"))];
  app.ask({ title: action, body, action, work: () => change(app, fact, { private: false }, done) });
}

/** @type {(app: App, fact: Fact, done: Done) => void} */
export function makePrivate(app, fact, done) {
  const action = app.t("memory.make_private");
  const body = [h("p.message", fact.text), note(app.t("memory.make_private_about"))];
  app.ask({ title: action, body, action, work: () => change(app, fact, { private: true }, done) });
}

/** @type {(app: App, fact: Fact, done: Done) => void} */
export function undo(app, fact, done) {
  const outcome = fact.replaced ? app.t("memory.comes_back", { old: fact.replaced }) : app.t("memory.is_erased");
  confirmErasing(app, done, { action: app.t("rules.undo"), text: fact.text, outcome, command: "facts/undo", data: { fact_id: fact.id } });
}

/** @type {(app: App, fact: Fact, done: Done) => void} */
export function forget(app, fact, done) {
  confirmErasing(app, done, { action: app.t("memory.forget"), text: fact.text, command: "facts/forget", data: { fact_id: fact.id } });
}

/**
 * @param {App} app
 * @param {Done} done
 * @param {{ action: string, text: string, outcome?: string, command: string, data: object }} erasing
 */
export function confirmErasing(app, done, { action, text, outcome = app.t("memory.final"), command, data }) {
  const work = async () => {
    await app.call(command, data);
    await done();
  };
  app.ask({ title: action, body: [h("p.message", text), note(outcome)], action, dangerous: true, work });
}
