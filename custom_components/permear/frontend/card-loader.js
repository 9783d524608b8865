// Every page of Home Assistant runs this, before or after its own scripts.
// Those replace `customElements` and `HTMLElement`, and would never see an element that was defined earlier.

customElements.whenDefined("home-assistant").then(() => import("./problems/card.js"));
