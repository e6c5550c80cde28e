// The controls in which a user names columns, each with an optional question.

import { h } from "./dom.js";
import * as forms from "./forms.js";
import { button, iconButton } from "./widgets.js";

const NAME = { maxlength: 100, placeholder: "reason" };
const QUESTION = { maxlength: 300, placeholder: "Why did it happen?" };

/** As the server takes a column: `name` or `name=question`. */
function typed(name = "", question = "") {
  if (!name) throw new Error("Give each column a name.");
  if (name.includes("=")) throw new Error("A column’s name can’t have “=”.");
  return question ? `${name}=${question}` : name;
}

/** The fields of one column, with a `read()` for both. */
export function oneColumn() {
  const name = forms.text("Name", { ...NAME, required: true });
  const question = forms.text("Question (optional)", {
    ...QUESTION,
    hint: "It is asked of each row’s documents. Without one, the name is used.",
  });
  const read = () => typed(name.read(), question.read());
  return Object.assign(h(".stack", name, question), { read });
}

/** Any number of columns, a line for each. Blank lines are left out. */
export function columnList(label, hint) {
  const list = h(".stack.tight");
  const append = (name = "", question = "") => {
    const input = (value, title, { maxlength }) =>
      h("input", {
        type: "text",
        autocomplete: "off",
        value,
        maxlength,
        placeholder: title,
        "aria-label": title,
      });
    const remove = () => {
      line.remove();
      more.focus();
    };
    const line = h(
      ".named-column",
      input(name, "Column name", NAME),
      input(question, "Question (optional)", QUESTION),
      iconButton("close", "Remove this column", remove),
    );
    list.append(line);
    return line.firstChild;
  };
  const more = button("Name a column", () => append().focus(), {
    look: "quiet small",
    symbol: "add",
  });
  const read = () =>
    [...list.children]
      .map((line) => [...line.querySelectorAll("input")].map(({ value }) => value.trim()))
      .filter((texts) => texts.some(Boolean))
      .map((texts) => typed(...texts));
  const write = (columns) => columns.forEach((each) => append(...each.split(/=(.*)/s, 2)));
  return Object.assign(forms.group(label, [list, h("div", more)], { hint, read }), { write });
}
