// Renaming and hiding a table's columns.

import { send } from "./api.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { changed } from "./state.js";

export function editColumns(sheet, path) {
  const lines = sheet.columns.map(({ name, label, usual, hidden }) => ({
    name,
    usual,
    shown: h("input", { type: "checkbox", checked: !hidden, "aria-label": `Show ${usual}` }),
    label: h("input", {
      type: "text",
      value: label,
      placeholder: usual,
      "aria-label": `Name of ${usual}`,
    }),
  }));
  const save = async () => {
    const renamed = lines.filter(({ label, usual }) => ![usual, ""].includes(label.value.trim()));
    await send("PUT", `${path}/layout`, {
      names: Object.fromEntries(renamed.map(({ name, label }) => [name, label.value.trim()])),
      hidden: lines.filter(({ shown }) => !shown.checked).map(({ name }) => name),
    });
    await changed();
  };
  const about = h(
    "p.soft",
    "Untick a column to hide it, or type another name. Exports of this table follow.",
  );
  dialog(
    "Columns",
    [
      about,
      h(
        ".stack.tight",
        lines.map(({ shown, label }) => h(".tick", shown, label)),
      ),
    ],
    "Save",
    save,
  );
}
