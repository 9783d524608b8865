// The part of view.js that checked files use.

import type { App } from "./app.js";
import type { Child } from "./dom.js";

export abstract class View extends HTMLElement {
  load?(app: App): Promise<unknown>;
  abstract render(app: App, data: never): Child;
  refresh(): Promise<void>;
}

export function create(name: string, app: App, properties?: object): View;
