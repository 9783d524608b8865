// A list that is fetched a page at a time, and the filters above one.

import { define, field, form, h, note, valuesOf } from "./dom.js";
import { View, create } from "./view.js";

const TYPING_PAUSE_MS = 250;

class List extends View {
  query = {};
  offset = 0;

  filter(query) {
    Object.assign(this, { query, offset: 0 });
    return this.refresh();
  }

  async load(app) {
    const { items, total, size } = await app.call(this.command, { ...this.query, offset: this.offset });
    if (!items.length && this.offset) {
      this.offset = Math.max(this.offset - size, 0); // the last row of the last page was removed
      return this.load(app);
    }
    return { items, total, size };
  }

  render(app, { items, total, size }) {
    if (!total) return note(this.query.search ? app.t("no_match") : this.empty);
    const turn = (name, offset) => {
      const onclick = async () => {
        this.offset = offset;
        await this.refresh();
        this.scrollIntoView();
      };
      return h("button", { type: "button", name, onclick, disabled: offset < 0 || offset >= total }, app.t(name));
    };
    const [first, last, all] = [this.offset + 1, this.offset + items.length, total].map((count) => app.number(count));
    const position = h("span.quiet", { role: "status" }, app.t("position", { first, last, total: all }));
    return [
      h("ul.rows", items.map((item, index) => this.row(item, items[index - 1]))),
      total > size && h("div.pager", position, turn("previous", this.offset - size), turn("next", this.offset + size)),
    ];
  }
}

define("permear-list", List);

/** `row` makes an item's element, given the item and the one before it. */
export const list = (app, command, { row, empty, query = {} }) => create("list", app, { command, row, empty, query });

/** Return a search box and other controls, whose values become the list's query. */
export function filters(app, target, controls = [], toQuery = (values) => values) {
  const apply = () => target.filter(toQuery(valuesOf(element)));
  const search = field(app.t("search"), h("input", { type: "search", name: "search", maxlength: 200 }));
  const element = form(apply, h("div.fields", search, controls));
  let timer;
  element.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(apply, TYPING_PAUSE_MS);
  });
  element.role = "search";
  return element;
}
