// Drawing something anew under the hands of whoever is using it.

import { fill } from "./dom.js";

/** @import { Child } from "./dom.js" */

const CONTROLS = "a, button, input, select, textarea, summary";
const OPEN_MENU = CSS.supports("selector(:open)") ? "select:open" : "select:focus";
const IN_USE = `:is(a, button, label, summary):active, ${OPEN_MENU}`;
const PAUSE_MS = 100;
// A browser may never say that a press or a menu has ended, and what is shown must not go stale for that.
const LONGEST_WAIT_MS = 10_000;

/**
 * Wait while a control is being pressed or a menu is open. Replacing it would swallow the click.
 * @param {HTMLElement} parent
 */
export async function untilReleased(parent, longest = LONGEST_WAIT_MS) {
  for (let waited = 0; waited < longest && parent.querySelector(IN_USE); waited += PAUSE_MS) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/**
 * Replace an element's children. The focus, and what was unfolded, pass to their successors.
 * @param {HTMLElement} parent
 * @param {() => Child} draw It may take over some of the present children, and they lose the focus as they move.
 */
export function redraw(parent, draw) {
  const root = /** @type {Document | ShadowRoot} */ (parent.getRootNode());
  const focused = root.activeElement instanceof HTMLElement && parent.contains(root.activeElement) ? root.activeElement : null;
  const unfolded = [...parent.querySelectorAll("details[open] > summary")].map((summary) => successorOf(parent, summary));
  const nextFocused = focused && successorOf(parent, focused);
  const row = focused && rowOf(focused);

  fill(parent, draw());
  for (const find of unfolded) find()?.parentElement?.setAttribute("open", "");
  if (!focused || focused === parent) return;
  // Where it has no successor, the focus must not land on a button of some other row.
  const next = parent.contains(focused) ? focused : nextFocused?.();
  const target = next ?? [...parent.querySelectorAll("li")].find((each) => rowOf(each) === row) ?? parent;
  if (!target.matches(CONTROLS)) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * Return a function that finds, in what is drawn next, the control that stands for this one.
 * @param {HTMLElement} parent
 * @param {Element} control
 */
function successorOf(parent, control) {
  const [key, row] = [keyOf(control), rowOf(control)];
  const alike = () => [...parent.querySelectorAll(CONTROLS)].filter((each) => keyOf(each) === key && !each.matches(":disabled"));
  const inItsRow = () => alike().filter((each) => rowOf(each) === row);
  const position = inItsRow().indexOf(control);
  return () => {
    const found = inItsRow();
    return /** @type {HTMLElement | undefined} */ (found[position] ?? found[0] ?? alike()[0]);
  };
}

/** @param {Element} control */
function keyOf(control) {
  const name = control.getAttribute("name") ?? control.getAttribute("href") ?? `${rowOf(control)} ${control.textContent}`;
  return `${control.localName} ${name}`;
}

/**
 * Know a row by its key or else by its first sentence, without the figures, which move.
 * @param {Element} element
 */
function rowOf(element) {
  const row = element.closest("li");
  return row && (row.dataset.key ?? row.querySelector("p, h3")?.textContent?.replace(/\d+/g, ""));
}
