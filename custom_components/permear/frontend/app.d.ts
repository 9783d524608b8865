// The part of app.js that checked files use.

import type { Child } from "./dom.js";

export interface Dialog {
  title: string;
  body: Child;
  action: string;
  work: (values: Record<string, string | undefined>) => Promise<unknown>;
}

export class App {
  call<Result>(command: string, data?: object): Promise<Result>;
  t(key: string, values?: Record<string, string>): string;
  number(value: number): string;
  attempt(work: () => Promise<unknown>): Promise<boolean>;
  ask(dialog: Dialog): void;
}
