// Small parts that every page uses.

import { debounced, h, refill } from "./dom.js";
import { number, percent } from "./format.js";
import { icon } from "./icons.js";
import { onChange } from "./state.js";
import { failure } from "./tray.js";

/** While its action is under way it ignores clicks, and a failure is shown. */
export function button(label, action, { symbol, look = "", ...attributes } = {}) {
  const onclick = async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = true;
    try {
      await action();
    } catch (error) {
      failure(error);
    } finally {
      element.ariaBusy = null;
    }
  };
  const own = { type: "button", class: look, onclick, ...attributes };
  const element = h("button.button", own, symbol && icon(symbol), label);
  return element;
}

export function iconButton(symbol, label, action, attributes = {}) {
  const named = { "aria-label": label, title: label };
  return button("", action, { symbol, look: "quiet square", ...named, ...attributes });
}

export function linkButton(label, href, look = "") {
  return h("a.button", { href, class: look }, label);
}

export function pageHead(title, subtitle, ...actions) {
  document.title = `${title} · Gleanery`;
  return h(".page-head", h("div", h("h1", title), h("p.soft", subtitle)), h(".row", actions));
}

/** For a page or list with nothing in it: why, and what to do next. */
export function empty(symbol, title, advice, ...actions) {
  return h(".empty", icon(symbol), h("h2", title), h("p", advice), h(".row", actions));
}

export function notice(symbol, text, ...actions) {
  return h(".notice", { class: symbol }, icon(symbol), h(".grow", text), actions);
}

export const tag = (text, tone = "") => h("span.tag", { class: tone }, text);

const MARKS = { accepted: "Accepted", edited: "Edited", added: "Added" };
export const yours = (mark) => mark && tag(`${MARKS[mark]} by you`, "yours");

export function meter(share) {
  const tone = share < 0.5 ? "low" : "";
  const bar = h("span.level", h("span", { class: tone, style: { width: percent(share) } }));
  return h("span.meter", bar, percent(share));
}

export function searchBox(label, value, onchange) {
  const changed = debounced(() => input.isConnected && onchange(input.value));
  const named = { "aria-label": label, placeholder: label };
  const input = h("input", { type: "search", value, ...named, oninput: changed });
  return h(".search", icon("ask"), input);
}

/** Each is `{label, href, current, count, symbol}`. */
export function tabs(label, items) {
  const tab = ({ label, href, current, count, symbol }) =>
    h(
      "a",
      { href, "aria-current": current ? "page" : null, "data-key": `tab ${href}` },
      symbol && icon(symbol),
      label,
      count !== undefined && h("span.count", number(count)),
    );
  return h("nav.tabs", { "aria-label": label }, items.filter(Boolean).map(tab));
}

export function pager({ offset, limit, total }, turn) {
  if (total <= limit) return null;
  const last = Math.ceil(total / limit);
  const to = (page) => turn((Math.min(Math.max(Math.round(page), 1), last) - 1) * limit);
  const page = Math.floor(offset / limit) + 1;
  const onchange = (event) => to(Number(event.target.value) || 1);
  const step = (symbol, label, target) =>
    iconButton(symbol, label, () => to(target), {
      "aria-disabled": target < 1 || target > last,
      "data-key": label,
    });
  const input = h("input", {
    type: "number",
    min: 1,
    max: last,
    value: page,
    onchange,
    "data-key": "page",
  });
  return h(
    "nav.pager",
    { "aria-label": "Pages" },
    h(
      "span.soft.grow",
      `${number(offset + 1)}–${number(Math.min(offset + limit, total))} of ${number(total)}`,
    ),
    step("left", "Previous page", page - 1),
    h("label", "Page ", input, ` of ${number(last)}`),
    step("right", "Next page", page + 1),
  );
}

/** A list that shows its first items, and more at each click. */
export function firstFew(items, draw, most = 8, selector = "ul.plain") {
  const box = h("div");
  const show = (count) => {
    const rest = items.length - count;
    const more = () => show(count + 100);
    const label = `Show ${number(Math.min(rest, 100))} more${rest > 100 ? ` of ${number(rest)}` : ""}`;
    const list = h(selector, items.slice(0, count).map(draw));
    return refill(
      box,
      list,
      rest > 0 && button(label, more, { look: "quiet small", "data-key": "more" }),
    );
  };
  return show(most);
}

/**
 * A part of a page that is drawn again on `reload()` and when the knowledge base changes, until
 * `signal` ends. An overtaken reply is dropped, and a failure is shown in place.
 */
export function live(draw, signal) {
  const box = h(".live", h(".loading", { role: "img", "aria-label": "Loading" }));
  let latest = 0;
  box.reload = async () => {
    const own = ++latest;
    box.ariaBusy = true;
    await null; // `draw` may refer to the box, which its caller doesn't have yet.
    const content = await draw().catch((error) =>
      notice("warning", error.message, button("Try again", box.reload, { look: "small" })),
    );
    if (own !== latest) return;
    refill(box, content);
    box.ariaBusy = null;
  };
  onChange(box.reload, signal);
  box.ready = box.reload();
  return box;
}

/** A plain table. */
export function grid(headings, rows) {
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", cell)),
    ),
  );
  return h(".scroller", { tabindex: 0 }, h("table.grid", h("thead", head), h("tbody", body)));
}
