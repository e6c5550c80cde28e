// Labelled controls. Each has a `read()` for its value, which is `undefined` when it is blank.

import { fill, h, newId } from "./dom.js";
import { counted } from "./format.js";
import { icon } from "./icons.js";
import { Cancelled, chosen, upload } from "./upload.js";
import { button, iconButton, notice } from "./widgets.js";

function labelled(label, control, hint, read) {
  control.id = newId();
  const help = hint && h("p.hint", { id: newId() }, hint);
  if (help) control.setAttribute("aria-describedby", help.id);
  return Object.assign(h(".field", h("label", { for: control.id }, label), control, help), {
    read,
    control,
  });
}

export function text(label, { hint, ...attributes } = {}) {
  const input = h("input", { type: "text", autocomplete: "off", ...attributes });
  return labelled(label, input, hint, () => input.value.trim() || undefined);
}

export function amount(label, { hint, ...attributes } = {}) {
  const input = h("input", { type: "number", ...attributes });
  return labelled(label, input, hint, () => (input.value ? input.valueAsNumber : undefined));
}

/** A list, with an item on each line. */
export function lines(label, { hint, ...attributes } = {}) {
  const area = h("textarea", { rows: 3, ...attributes });
  return labelled(label, area, hint, () =>
    area.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  );
}

/** `choices` are `[label, value]` pairs. */
export function choice(label, choices, hint) {
  const select = h(
    "select",
    choices.map(([name]) => h("option", name)),
  );
  return labelled(label, select, hint, () => choices[select.selectedIndex][1]);
}

export function tick(label, checked = false, attributes = {}) {
  const input = h("input", { type: "checkbox", checked, ...attributes });
  return Object.assign(h("label.tick", input, label), { read: () => input.checked });
}

/** A button that opens the system's chooser of files or of a folder. */
export function chooser(label, onchosen, { folder = false, several = true, look = "" } = {}) {
  const onchange = () => {
    onchosen(chosen(input));
    input.value = "";
  };
  const input = h("input", {
    type: "file",
    hidden: true,
    multiple: several,
    webkitdirectory: folder,
    onchange,
  });
  return h(
    "span",
    button(label, () => input.click(), { look }),
    input,
  );
}

/** Reading it uploads the chosen files, and gives the upload's id. */
export function file(label, { hint, folder = false, several = folder } = {}) {
  let files = [];
  const shown = h("span.chosen");
  const take = (given) => {
    files = given;
    const name = files.length > 1 ? counted(files.length, "file") : files[0]?.name;
    fill(shown, name && [name, iconButton("close", `Clear ${label}`, () => take([]))]);
  };
  const pick = chooser(folder ? "Choose a folder" : "Choose a file", take, { folder, several });
  const group = h(
    ".field",
    { role: "group", "aria-label": label },
    h("span.label", label),
    h(".row", pick, shown),
    hint && h("p.hint", hint),
  );
  return Object.assign(group, { read: () => upload(files) });
}

/** The values of an object's controls, under the same names. An inner object stays nested. */
export async function values(controls) {
  const found = {};
  for (const [name, control] of Object.entries(controls)) {
    found[name] = await (control.read ? control.read() : values(control));
  }
  return found;
}

export function more(summary, ...children) {
  return h("details.more", h("summary", icon("right"), summary), h(".fields", children));
}

export const submit = (label) => h("button.button.primary", { type: "submit" }, label);

/** A refusal is shown at the end of the form, which keeps what was typed. */
export function form(action, ...children) {
  const problem = h(".problem", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = true;
    fill(problem);
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Cancelled)) fill(problem, notice("warning", error.message));
    }
    element.ariaBusy = null;
  };
  const element = h("form.stack", { onsubmit }, children, problem);
  return element;
}
