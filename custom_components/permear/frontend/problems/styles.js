// The list's styles. They are not in a file of CSS, which a dashboard would load again each time that it moves a card.

export const STYLES = `
:host {
  /* A theme's own colours can be too pale for small text, so they are mixed with that of its text. */
  --link: color-mix(in srgb, var(--primary-color) 72%, var(--primary-text-color));
  --line: 1px solid var(--divider-color);
  --indent: 68px;
  display: block;
  position: relative;
  container-type: inline-size;
  color: var(--primary-text-color);
  font-size: var(--ha-font-size-m, 14px);
  line-height: 1.43;
  overflow-wrap: anywhere;
}
* { box-sizing: border-box; }
p, ul { margin: 0; padding: 0; list-style: none; }
button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: start; cursor: pointer; }
:focus-visible { outline: 2px solid var(--primary-color); outline-offset: -2px; }
[tabindex="-1"] { outline: none; }
ha-icon { display: flex; flex: none; }

.critical { --tone: var(--error-color); }
.urgent { --tone: var(--warning-color); }
.normal { --tone: var(--info-color, var(--primary-color)); }
.low { --tone: var(--secondary-text-color); }
.good { --tone: var(--success-color); }

.content:empty { min-height: 64px; }
.content > * + *, li + li, .notice { border-top: var(--line); }
li { padding-bottom: 8px; }
li.critical:not(.answered) { background: color-mix(in srgb, var(--tone) 10%, transparent); }
.entry { display: flex; align-items: center; gap: 12px; width: 100%; padding: 12px 16px; }
li > .entry { align-items: flex-start; padding-bottom: 4px; }
.badge {
  display: grid;
  flex: none;
  place-items: center;
  width: 40px;
  height: 40px;
  border-radius: 50%;
  background: color-mix(in srgb, var(--tone) 20%, transparent);
  color: var(--tone);
}
li.critical:not(.answered) .badge { background: var(--tone); color: #fff; }
.lines { display: grid; gap: 2px; }
.urgency { color: color-mix(in srgb, var(--tone) 60%, var(--primary-text-color)); font-size: 12px; font-weight: 500; }
.text { white-space: pre-line; }
.title, li.critical .text { font-weight: 500; }
.secondary, .status, .why, .more, .fold { color: var(--secondary-text-color); }
.status { --mdc-icon-size: 18px; display: flex; gap: 6px; margin-top: 2px; }

.actions, .actions > div, .links { display: flex; flex-wrap: wrap; gap: 0 6px; }
.actions, .links { padding-inline: var(--indent) 8px; }
.actions > div + div { column-gap: 0; margin-inline-start: -8px; }
.actions > div:empty { display: none; }
.actions { column-gap: 14px; }
/* It is 44 px to a finger, and 36 px to the eye. */
.action {
  min-width: 44px;
  min-height: 44px;
  padding: 0 8px;
  border-block: 4px solid transparent;
  border-radius: 18px / 22px;
  background-clip: padding-box;
  color: var(--link);
  font-weight: 500;
  text-align: center;
}
.tonal, .filled { padding: 0 14px; }
.tonal { background-color: color-mix(in srgb, var(--primary-color) 14%, transparent); }
li.critical:not(.answered) .tonal { background-color: var(--card-background-color); }
.filled { background-color: var(--ha-color-fill-primary-loud-resting, var(--primary-color)); color: var(--text-primary-color); }
.filled:focus-visible { outline-color: var(--primary-text-color); }
.links { column-gap: 16px; }
.links a { display: flex; align-items: center; min-height: 44px; color: var(--link); }
.why { padding-block: 4px; padding-inline: var(--indent) 16px; white-space: pre-line; }
.more { padding: 12px 16px; }
.fold { display: flex; align-items: center; justify-content: space-between; width: 100%; min-height: 48px; padding: 0 16px; }

.notice { display: flex; align-items: center; padding-block: 4px; padding-inline: 16px 4px; background: var(--secondary-background-color); }
.notice:empty { display: none; }
.notice p { flex: 1; padding: 8px 0; scroll-margin: 72px; }
.notice .action { flex: none; }
.close { --mdc-icon-size: 20px; display: grid; place-items: center; color: var(--secondary-text-color); }
.spoken { position: absolute; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

@media (hover: hover) {
  .action:hover, .fold:hover { box-shadow: inset 0 0 0 48px color-mix(in srgb, currentColor 8%, transparent); }
}
@container (max-width: 330px) {
  li { --indent: 16px; }
}
`;
