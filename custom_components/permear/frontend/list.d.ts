// The part of list.js that checked files use.

import type { App } from "./app.js";
import type { View } from "./view.js";

export function list<Item>(app: App, command: string, options: { row: (item: Item) => HTMLElement; empty: string; query?: object }): View;
export function filters(app: App, target: View, controls?: HTMLElement): HTMLElement;
