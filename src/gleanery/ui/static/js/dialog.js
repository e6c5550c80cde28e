// A question that must be answered or dismissed before going on.

import { h, keyed, newId } from "./dom.js";
import { form } from "./forms.js";
import { button } from "./widgets.js";

/** It stays open, with the reason, if `action` fails. Resolves to whether it was confirmed. */
export function dialog(title, content, confirm, action, look = "primary") {
  const [id, opener] = [newId(), document.activeElement];
  const act = async () => {
    await action();
    element.close("confirmed");
  };
  const onclose = () => {
    element.remove();
    // What the action changed may have been drawn again meanwhile.
    if (!opener.isConnected) keyed(opener.dataset.key)?.focus();
  };
  const buttons = h(
    ".row.end",
    button("Cancel", () => element.close()),
    h("button.button", { type: "submit", class: look }, confirm),
  );
  const body = form(act, h("h2", { id }, title), content, buttons);
  const element = h("dialog", { "aria-labelledby": id, onclose }, body);
  document.body.append(element);
  element.showModal();
  return new Promise((end) =>
    element.addEventListener("close", () => end(Boolean(element.returnValue))),
  );
}

export function confirmLoss(title, consequence, confirm, action) {
  dialog(title, h("p", consequence), confirm, action, "danger");
}
