// The part of Home Assistant's frontend that checked files use.

export interface Connection {
  connected: boolean;
  addEventListener(type: "ready" | "disconnected", listener: () => void): void;
  removeEventListener(type: "ready" | "disconnected", listener: () => void): void;
  subscribeMessage<Event>(
    onEvent: (event: Event) => void,
    message: object,
    options: { resubscribe: boolean },
  ): Promise<() => Promise<void>>;
}

export interface State {
  state: string;
  attributes: Record<string, unknown>;
}

/** What the server needs to word an answer for a user. */
export interface Locale {
  language: string;
  hour12: boolean;
}

export interface Hass {
  connection: Connection;
  language: string;
  locale: { language: string; time_format: "12" | "24" | "language" | "system" };
  states: Record<string, State | undefined>;
  localize(key: string): string;
  formatEntityState(state: State, value: string): string;
  formatEntityAttributeName(state: State, attribute: string): string;
  formatEntityAttributeValue(state: State, attribute: string, value: string): string;
  callWS<Result>(message: object): Promise<Result>;
}

/** It finds the code of each panel. */
export interface PanelResolver extends HTMLElement {
  _getRoutes(panels: Record<string, object>): { routes: Record<string, { load(): Promise<unknown> }> };
}

export interface CardClass extends CustomElementConstructor {
  getConfigElement(): Promise<HTMLElement>;
}

declare global {
  interface Window {
    loadCardHelpers?(): Promise<{ createCardElement(config: object): HTMLElement }>;
    customCards?: { type: string; name: string; description: string; preview: boolean }[];
  }
}
