// The documents that match a question and gave no row.

import { current, remember } from "./address.js";
import { get } from "./api.js";
import { documentList } from "./document-list.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { live } from "./widgets.js";

const PAGE = 20;

/** A line that opens their list. The address keeps its place there, for coming back. */
export function coverage(id, signal) {
  const place = () => current().query.get("uncovered");
  const turn = (offset) => {
    remember({ uncovered: offset });
    return box.reload();
  };
  const draw = async () => {
    const page = await get(`questions/${id}/uncovered`, { offset: place(), limit: PAGE });
    if (!page.total) return page.matching > 0 && h("p.hint.after", page.summary);
    return h(
      "details.more.after",
      {
        open: place() !== null,
        ontoggle: ({ target }) => remember({ uncovered: target.open ? page.offset : null }),
      },
      h("summary", icon("right"), page.summary),
      documentList(page, turn),
    );
  };
  const box = live(draw, signal);
  return box;
}
