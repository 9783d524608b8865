// The part of view.js that checked files use.

import type { App } from "./app.js";
import type { Child } from "./dom.js";

export abstract class View extends HTMLElement {
  abstract render(app: App): Child | Promise<Child>;
  refresh(): Promise<void>;
}

export function create(name: string, app: App, properties?: object): View;
