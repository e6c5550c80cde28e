// One page of documents, each a link to its text.

import { link } from "./address.js";
import { h } from "./dom.js";
import { date } from "./format.js";
import { grid, pager } from "./widgets.js";

export function documentList(page, turn) {
  const row = ({ id, title, date: day, source }) => [
    h("a", { href: link("document", { id }), dir: "auto" }, title),
    h("span.nowrap", date(day)),
    h("span.soft.path", source),
  ];
  return [grid(["Title", "Date", "From"], page.items.map(row)), pager(page, turn)];
}
