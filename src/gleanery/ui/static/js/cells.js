// A row's values, as they are shown wherever a row is.

import { h } from "./dom.js";
import { capital, clipped, date } from "./format.js";
import { tag } from "./widgets.js";

const LONGEST = 240;
const TONES = {
  happened: "good",
  planned: "warn",
  possible: "warn",
  cancelled: "bad",
  denied: "bad",
  inferred: "warn",
};

/** Away from its document "Tuesday" means nothing, so a date is shown resolved. */
export function valueText(value, column) {
  if (typeof value.value === "string" && column?.kind === "date") return date(value.value);
  return column?.name === "relation" && !column.named ? value.text.replaceAll("_", " ") : value.text;
}

export function cellContent(values = [], column) {
  return values.map((value) => {
    const mark = value.corrected && `${capital(value.corrected)} by you`;
    const attributes = { class: mark && "yours", title: mark || null, dir: "auto" };
    return h(
      "span.value",
      attributes,
      clipped(valueText(value, column), LONGEST),
      mark && h("span.unseen", ` (${mark})`),
    );
  });
}

const OTHER_LABELS = { "@status": "Status", "@pattern": "Pattern", "@reported": "First report" };

/** Of a column, or of one of the things that rows can be filtered by as if it were one. */
export function labelOf(sheet, name) {
  return sheet.columns.find((each) => each.name === name)?.label ?? OTHER_LABELS[name] ?? name;
}

export const statusTag = (status) => tag(capital(status), TONES[status]);

/** The first filled cells of a row, as a line, without those that follow from the others. */
export function summary(row, { columns, settable }, most = 3) {
  const own = columns.filter(({ name }) => settable.some((each) => each.name === name));
  const filled = own.filter(({ name }) => row.cells[name]?.length).slice(0, most);
  return filled
    .map((column) => row.cells[column.name].map((value) => valueText(value, column)).join(", "))
    .join(" · ");
}
