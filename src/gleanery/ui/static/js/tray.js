// Cards in a corner that tell of work under way and of how it ended.

import { announce, fill, h, refill } from "./dom.js";
import { icon } from "./icons.js";

const SHOWN_MILLISECONDS = 7000;
const PROVISIONAL = "Provisional rows, from the best matches. The finished table may differ.";
const tray = document.getElementById("tray");

/** A card with a bar. Call `update` as the work goes on, and `remove` at its end. */
export function working(title, cancel) {
  const [detail, bar] = [h("p.soft"), h("progress", { "aria-label": title })];
  const notice = h("p", { hidden: true });
  const stop = h(
    "button.button.small",
    { onclick: cancel, "aria-label": `Cancel: ${title}` },
    "Cancel",
  );
  const body = h(".grow", h("strong", title), notice, detail, bar);
  const card = h(".toast.working", body, stop);
  tray.append(card);
  announce(title);
  return {
    update(text, share) {
      fill(detail, text);
      if (share === undefined) bar.removeAttribute("value");
      else bar.value = share;
    },
    /** A text that stays in view while the work goes on. */
    notify(text) {
      if (text === notice.textContent) return;
      Object.assign(notice, { textContent: text, hidden: !text });
      announce(text);
    },
    /** Shows, once, what `draw` gives of a table that is still being made. */
    preview(draw) {
      if (card.matches(".previewing")) return;
      card.classList.add("previewing");
      body.append(h("p.provisional", PROVISIONAL), draw());
      announce(PROVISIONAL);
    },
    remove: () => card.remove(),
  };
}

/** It goes by itself unless it has notes to read. `action` is `[label, function]`. */
export function success(title, { notes = [], action, stays = notes.length > 0 } = {}) {
  clear(".passing");
  const card = toast("check", title, notes, action);
  announce(title);
  if (stays) return;
  card.classList.add("passing");
  const leave = () =>
    card.matches(":hover, :focus-within") ? setTimeout(leave, 1000) : card.remove();
  setTimeout(leave, SHOWN_MILLISECONDS);
}

export function failure(error, title = "That didn’t work") {
  clear(".warning");
  toast("warning", title, [error.message]).role = "alert";
}

/** By default, all that tells of work that has ended. */
export function clear(selector = ".warning, .check") {
  for (const card of tray.querySelectorAll(selector)) card.remove();
}

function toast(symbol, title, notes, action) {
  const card = h(".toast", { class: symbol });
  const act = () => {
    card.remove();
    Promise.resolve(action[1]()).catch(failure);
  };
  const dismiss = { "aria-label": "Dismiss", onclick: () => card.remove() };
  refill(
    card,
    icon(symbol),
    h(
      ".grow",
      h("strong", title),
      notes.map((note) => h("p.soft", note)),
    ),
    action && h("button.button.small", { onclick: act }, action[0]),
    h("button.button.quiet.square.small", dismiss, icon("close")),
  );
  tray.append(card);
  return card;
}
