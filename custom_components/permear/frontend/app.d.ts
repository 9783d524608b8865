// The part of app.js that checked files use.

import type { Child } from "./dom.js";
import type { Hass, Locale } from "./hass.js";

export interface Dialog {
  title: string;
  body: Child;
  action: string;
  dangerous?: boolean;
  work: (values: Record<string, string | undefined>) => Promise<unknown>;
}

export class App {
  hass: Hass;
  root: ShadowRoot;
  rights: "admin" | "resident" | "read_only";
  readonly locale: Locale;
  call<Result>(command: string, data?: object): Promise<Result>;
  t(key: string, values?: Record<string, string>): string;
  choices(key: string): [string, string][];
  weekday(index: number): string;
  errorText(error: unknown): string;
  number(value: number): string;
  days(count: number): string;
  percent(share: number): string;
  moment(at: number, options?: Intl.DateTimeFormatOptions): string;
  time(ofDay: string): string;
  hour(hour: number): string;
  tell(text: string): void;
  attempt(work: () => Promise<unknown>): Promise<boolean>;
  ask(dialog: Dialog): void;
}
