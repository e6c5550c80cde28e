// Adding, removing, renaming and hiding a table's columns.

import { send } from "./api.js";
import { confirmLoss, dialog } from "./dialog.js";
import { h } from "./dom.js";
import { isBusy, run } from "./jobs.js";
import { oneColumn } from "./named-columns.js";
import { changed, overview } from "./state.js";
import { iconButton } from "./widgets.js";

export function addColumn(sheet) {
  const column = oneColumn();
  const { fast } = overview.questions.find(({ id }) => id === sheet.question)?.options ?? {};
  const about = h(
    "p.soft",
    "It is filled in from the documents. The rows and your corrections stay as they are.",
    fast && " This answer is a fast one, so only what a pattern finds is filled in.",
  );
  dialog("Add a column", [about, column], "Add", () => change(sheet, { add: [column.read()] }));
}

function removeColumn(sheet, name, label) {
  confirmLoss(
    `Remove the column “${label}”?`,
    "Your corrections to it are kept, and apply again if you add a column of the same name.",
    "Remove",
    () => change(sheet, { remove: [name] }),
  );
}

/** The answer that it gives takes this one's place, so one change must end before the next. */
function change({ question }, columns) {
  if (isBusy("columns")) throw new Error("A column is still being changed. Wait until it is done.");
  return run({ kind: "columns", question, ...columns });
}

export function editColumns(sheet, path) {
  const lines = sheet.columns.map(({ name, label, usual, hidden, added }) => ({
    name,
    usual,
    remove:
      added &&
      iconButton("trash", `Remove ${label}`, () => {
        about.closest("dialog").close();
        removeColumn(sheet, name, label);
      }),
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
        lines.map(({ shown, label, remove }) => h(".tick", shown, label, remove)),
      ),
    ],
    "Save",
    save,
  );
}
