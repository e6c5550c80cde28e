// The form of a kind of question, drawn from what its miner declares.

import { send } from "./api.js";
import { confirmLoss } from "./dialog.js";
import { h } from "./dom.js";
import { counted } from "./format.js";
import * as forms from "./forms.js";
import { run } from "./jobs.js";
import * as options from "./options.js";
import { changed, overview } from "./state.js";
import { success } from "./tray.js";
import { button, live } from "./widgets.js";

/** The options that a link may fill in. No link can name a server to send text to. */
const ROWS = ["members_of", "names"];

/** What some miners were given earlier and still use, with a way to delete it. */
const KEPT = {
  relations: {
    held: () => overview.has_model && "A trained model is in use.",
    label: "Forget the training",
    consequence: "The trained model, the known facts and the saved relations are deleted.",
    path: "model",
  },
  classes: {
    held: () =>
      overview.queries > 0 &&
      `The search log has ${counted(overview.queries, "query", "queries")}.`,
    label: "Forget the search log",
    consequence: "The stored queries and the saved classes are deleted.",
    path: "queries",
  },
};

/**
 * Its controls start with the options and files of an `earlier` question, or with those of the
 * address's `query` that say what the rows are.
 */
export function questionForm(miner, earlier, signal, query) {
  const rows = Object.fromEntries([...query].filter(([name]) => ROWS.includes(name)));
  const task = (each) => {
    const form = declaredForm(each, undefined, h("button.button", each.button));
    form.classList.add("whole");
    return forms.more(each.label, form);
  };
  return [
    declaredForm(miner, earlier, forms.submit(miner.button), rows),
    miner.tasks.map(task),
    KEPT[miner.name] && forgetting(KEPT[miner.name], signal),
  ];
}

function declaredForm(command, earlier, submit, given = {}) {
  const controls = options.controls(command.controls);
  forms.fillIn(controls, { ...earlier?.options, ...earlier?.files, ...given });
  const like = () =>
    earlier && {
      like: earlier.id,
      keep: Object.keys(controls).filter((name) => controls[name].keeps?.()),
    };
  const declared = command.controls.filter(({ name }) => controls[name]);
  const elements = (some) =>
    some.flatMap(({ name }) => (controls[name].read ? controls[name] : Object.values(controls[name])));
  const { "": open = [], ...folded } = Object.groupBy(declared, ({ section }) => section);
  const isLine = ({ widget, required, leads }) => leads || (widget === "text" && required);
  const isPaired = ({ widget }) => widget === "addresses" || widget === "folder";
  const [lines, paired] = [open.filter(isLine), open.filter(isPaired)];
  return forms.form(
    async () => run({ kind: command.name, ...like(), ...(await forms.values(controls)) }),
    lines.length > 0 && h(".asking", elements(lines), submit),
    paired.length > 0 && h(".fields.wide", elements(paired)),
    elements(open.filter((each) => !isLine(each) && !isPaired(each))),
    !lines.length && h("div", submit),
    Object.entries(folded).map(([section, own]) => forms.more(section, elements(own))),
  );
}

function forgetting({ held, label, consequence, path }, signal) {
  const forget = async () => {
    await send("DELETE", path);
    await changed();
    success("Forgotten");
  };
  const ask = () => confirmLoss(`${label}?`, consequence, "Forget", forget);
  return live(
    async () => held() && h(".row", h("span.soft", held()), button(label, ask, { look: "small" })),
    signal,
  );
}
