// Picking what a rule is about.

import { entityPicker, pickedIn } from "../pickers/picker.js";

/** @import { Controls } from "./controls.js" */

/**
 * @param {Controls} controls
 * @param {object} options
 * @param {string} options.kind Only what a rule of this kind can be about is offered.
 * @param {string} [options.name]
 * @param {boolean} [options.required]
 * @param {(entityId: string) => unknown} [options.onpick] It gets an empty id when the choice is given up.
 */
export function entityChooser(controls, { kind, name = "entity_id", required = true, onpick }) {
  const { app } = controls;
  const offered = () => /** @type {Promise<object>} */ (app.call("rules/entities", { kind }));
  const element = entityPicker(app, { name, label: controls.label(name), required }, controls.text(name), offered);
  element.addEventListener("input", () => onpick?.(pickedIn(element)));
  return element;
}
