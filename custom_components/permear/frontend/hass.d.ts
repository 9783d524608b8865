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

export interface Hass {
  connection: Connection;
  language: string;
  callWS<Result>(message: object): Promise<Result>;
}

declare global {
  interface Window {
    customCards?: { type: string; name: string; description: string; preview: boolean }[];
  }
}
