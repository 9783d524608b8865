// A subscription that comes back by itself. Home Assistant's own tries once, and after a restart that is too early.

/** @import { Connection } from "./hass.js" */

const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 10_000;

/**
 * Subscribe until the function that this returns is called.
 * @template Event
 * @param {Connection} connection
 * @param {object} message
 * @param {(event: Event) => void} onEvent
 * @param {(why: "disconnected" | "not_running") => void} onLost No events come until it has subscribed again.
 */
export function subscribe(connection, message, onEvent, onLost = () => {}) {
  /** @type {{ isWanted: boolean, isOpen: boolean, end?: () => Promise<void> }} */
  let latest = { isWanted: false, isOpen: false };
  let timer = 0;

  /** Its id means nothing to a later connection, where unsubscribing could end someone else's subscription. */
  const forget = () => {
    clearTimeout(timer);
    latest.isWanted = latest.isOpen = false;
  };

  const start = async (wait = FIRST_RETRY_MS) => {
    forget();
    if (!connection.connected) return onLost("disconnected");
    /** @type {typeof latest} */
    const attempt = (latest = { isWanted: true, isOpen: true });
    /** @param {Event} event */
    const pass = (event) => attempt.isWanted && onEvent(event);
    try {
      attempt.end = await connection.subscribeMessage(pass, { ...message }, { resubscribe: false });
      if (attempt.isOpen && !attempt.isWanted) await attempt.end();
    } catch {
      if (!attempt.isWanted) return;
      onLost("not_running");
      timer = setTimeout(() => start(Math.min(2 * wait, LONGEST_RETRY_MS)), wait);
    }
  };
  const onReady = () => start();
  const onDisconnected = () => {
    forget();
    onLost("disconnected");
  };

  connection.addEventListener("ready", onReady);
  connection.addEventListener("disconnected", onDisconnected);
  start();
  return () => {
    connection.removeEventListener("ready", onReady);
    connection.removeEventListener("disconnected", onDisconnected);
    clearTimeout(timer);
    latest.isWanted = false;
    if (latest.isOpen) latest.end?.().catch(() => {}); // it fails only if the connection has closed, which ends it too
  };
}
