// Home Assistant loads its pickers with the pages and dialogs that use them, and offers a custom panel no way to ask.
// They have mostly come by the time that a form is opened, but nothing promises it.

/** @import { CardClass, PanelResolver } from "../hass.js" */

/** Define `ha-selector`, which loads each kind of picker by itself. It comes with the editor of a dashboard's card. */
export async function loadPickers() {
  if (customElements.get("ha-selector")) return;
  if (!window.loadCardHelpers) await loadDashboards();
  const helpers = await window.loadCardHelpers?.();
  helpers?.createCardElement({ type: "button" });
  await /** @type {CardClass | undefined} */ (customElements.get("hui-button-card"))?.getConfigElement();
  if (!customElements.get("ha-selector")) throw new Error("Home Assistant has not defined ha-selector");
}

/** Load the code of a dashboard, and show none. */
function loadDashboards() {
  const resolver = /** @type {PanelResolver} */ (document.createElement("partial-panel-resolver"));
  return resolver._getRoutes({ any: { component_name: "lovelace", url_path: "any" } }).routes.any.load();
}
