// A dialog over the panel. The browser's own modal one would cover, and make inert, the lists and calendars of
// Home Assistant's pickers, which open elsewhere in the page.

import { h } from "./dom.js";

/**
 * Show a dialog, and keep the rest of the panel out of reach until it is closed.
 * @param {ShadowRoot} root
 * @param {HTMLDialogElement} dialog
 */
export function showDialog(root, dialog) {
  const opener = /** @type {HTMLElement | null} */ (root.activeElement);
  const behind = /** @type {HTMLElement[]} */ ([...root.children]).filter((each) => !each.inert);
  // A press beside the dialog must not take the focus out of it.
  const backdrop = h("div.backdrop", { onmousedown: (event) => event.target === event.currentTarget && event.preventDefault() }, dialog);
  dialog.ariaModal = "true";
  dialog.tabIndex = -1;
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !isInAPopup(event, dialog)) dialog.close();
  });
  dialog.addEventListener("close", ({ target }) => {
    if (target !== dialog) return;
    backdrop.remove();
    for (const each of behind) each.inert = false;
    opener?.focus();
  });
  root.append(backdrop);
  dialog.show();
  for (const each of behind) each.inert = true;
}

/**
 * Tell whether a key was pressed in a picker's open list or menu, which Escape closes first.
 * @param {Event} event
 * @param {HTMLDialogElement} dialog
 */
function isInAPopup(event, dialog) {
  const path = event.composedPath();
  return path.slice(0, path.indexOf(dialog)).some((each) => each instanceof Element && each.matches("[open]:not(details), [opened]"));
}
