// The part of rules.js that checked files use.

import type { App } from "../app.js";

export function change(app: App, command: "add" | "remove", data: object, refresh: () => Promise<unknown>): Promise<void>;
