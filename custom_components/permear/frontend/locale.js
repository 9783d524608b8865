// How the user reads: their language, and whether their clock has 12 hours or 24.

/** @import { Hass, Locale } from "./hass.js" */

/** @type {WeakMap<Hass["locale"], boolean>} Home Assistant replaces `locale` when any of it changes. */
const twelveHours = new WeakMap();

/**
 * Return what every command is sent, so that the server words its answer for this user.
 * @param {Hass} hass
 * @returns {Locale}
 */
export function localeOf({ language, locale }) {
  const hour12 = twelveHours.get(locale) ?? hasTwelveHours(locale);
  twelveHours.set(locale, hour12);
  return { language, hour12 };
}

/**
 * @param {Locale} one
 * @param {Locale} [other]
 */
export const isSameLocale = (one, other) => one.language === other?.language && one.hour12 === other.hour12;

/**
 * Decide it as Home Assistant's frontend does, so that its time inputs and the sentences beside them agree.
 * @param {Hass["locale"]} locale
 */
function hasTwelveHours({ language, time_format }) {
  if (time_format !== "language" && time_format !== "system") return time_format === "12";
  return new Date(2023, 0, 1, 22).toLocaleString(time_format === "language" ? language : undefined).includes("10");
}
