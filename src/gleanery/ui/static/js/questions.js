// The form of each kind of question.

import { send } from "./api.js";
import { confirmLoss } from "./dialog.js";
import { fill, h } from "./dom.js";
import { counted } from "./format.js";
import * as forms from "./forms.js";
import { run } from "./jobs.js";
import { columnList } from "./named-columns.js";
import * as options from "./options.js";
import { changed, overview } from "./state.js";
import { success } from "./tray.js";
import { button, live } from "./widgets.js";

/** What submitting a form does. Its controls start with the options of an `earlier` question. */
function asking(kind, controls, earlier = {}) {
  forms.fillIn(controls, earlier);
  return async () => run({ kind, ...(await forms.values(controls)) });
}

export function tablesForm(earlier) {
  const query = forms.text("Kind of event", {
    required: true,
    autofocus: true,
    placeholder: "acquire merger",
  });
  const others = {
    ...options.scope(),
    min_confidence: options.confidence(),
    limit: forms.amount("Most documents to read", { min: 1, placeholder: "All that match" }),
    denied: forms.tick("Include denied events"),
    merge: forms.tick("Join reports of the same event", true),
    fast: forms.tick("Fast", false, "Patterns alone, which find less."),
    thorough: forms.tick("Thorough", false, "Every match is read, which takes longer."),
  };
  forms.exclusive(others.fast, others.thorough);
  const named = {
    columns: columnList("Columns (optional)", "Name none, and they are found in the documents."),
    ...(earlier?.add_columns && {
      add_columns: columnList("Added columns", "They follow the others, and change no row."),
    }),
  };
  return forms.form(
    asking("tables", { query, ...named, ...others }, earlier),
    h(".asking", query, forms.submit("Make a table")),
    Object.values(named),
    forms.more("More options", Object.values(others)),
  );
}

function siteSources() {
  return {
    addresses: options.addresses(),
    upload: forms.file("Or a saved copy of the site", { folder: true }),
  };
}

export function siteForm(earlier) {
  const [sources, crawl] = [siteSources(), options.crawl()];
  const services = ["DBLP", "OpenAlex", "Crossref"].map((name) => [name, name.toLowerCase()]);
  const help = {
    members: forms.lines("Known members", { hint: "A name on each line. A few are enough." }),
    seeds: forms.file("Or a staff list", { hint: "A text or CSV file of names." }),
    library: forms.file("Library file", {
      several: true,
      hint: "Known papers, as BibTeX, CSV or JSON Lines.",
    }),
    services: forms.ticks("Online libraries", services, {
      hint: "The members’ names are sent to those that you tick.",
    }),
  };
  return forms.form(
    asking("site", { ...sources, ...help, crawl }, earlier),
    h(".fields.wide", Object.values(sources)),
    h("div", forms.submit("Find people and papers")),
    forms.more("Tell it what you know", Object.values(help)),
    forms.more("How far to go", Object.values(crawl)),
  );
}

export function recordsForm(earlier) {
  const [sources, crawl, examples] = [siteSources(), options.crawl(), exampleGrid()];
  const seeds = forms.file("Or a file of examples", {
    hint: "A CSV file with the columns’ names in its first row.",
  });
  return forms.form(
    asking("records", { ...sources, examples, seeds, crawl }, earlier),
    h(".fields.wide", Object.values(sources)),
    examples,
    seeds,
    h("div", forms.submit("Find records")),
    forms.more("How far to go", Object.values(crawl)),
  );
}

/** A small table to type known records into. Its first row names the columns. */
function exampleGrid() {
  const [body, rows] = [h("tbody"), []];
  const cell = (row, column) =>
    h("input", {
      type: "text",
      "aria-label": row ? `Example ${row}, column ${column + 1}` : `Name of column ${column + 1}`,
      placeholder: row ? "" : "Column name",
    });
  const grow = (height, width) => {
    for (let row = 0; row < height; row++) {
      rows[row] ??= [];
      for (let column = 0; column < width; column++) rows[row][column] ??= cell(row, column);
    }
    fill(
      body,
      rows.map((inputs) =>
        h(
          "tr",
          inputs.map((input) => h("td", input)),
        ),
      ),
    );
  };
  const read = () => {
    const [names, ...typed] = rows.map((inputs) => inputs.map((input) => input.value.trim()));
    const used = typed.filter((row) => row.some(Boolean));
    const columns = names
      .map((name, at) => [name, at])
      .filter(([, at]) => used.some((row) => row[at]));
    if (new Set(["", ...columns.map(([name]) => name)]).size <= columns.length) {
      throw new Error("Give each column of the examples a name of its own.");
    }
    return used.map((row) => Object.fromEntries(columns.map(([name, at]) => [name, row[at]])));
  };
  const write = (examples) => {
    const lines = [Object.keys(examples[0]), ...examples.map(Object.values)];
    grow(Math.max(lines.length, rows.length), Math.max(lines[0].length, rows[0].length));
    lines.forEach((line, row) => line.forEach((text, at) => (rows[row][at].value = text)));
  };
  grow(3, 3);
  const small = { look: "quiet small", symbol: "add" };
  const content = [
    h(".examples", h("table", { role: "presentation" }, body)),
    h(
      ".row",
      button("Example", () => grow(rows.length + 1, rows[0].length), {
        ...small,
        "aria-label": "Add an example",
      }),
      button("Column", () => grow(rows.length, rows[0].length + 1), {
        ...small,
        "aria-label": "Add a column",
      }),
    ),
  ];
  const grid = forms.group("Two or three examples, spelled as on the site", content, { read });
  return Object.assign(grid, { write });
}

export function relationsForm(earlier, signal) {
  const paths = "Use what is known about relatives";
  const others = {
    ...options.scope(),
    min_confidence: options.confidence(),
    paths: forms.tick(paths, true),
  };
  const lessons = {
    facts: forms.file("Known facts", {
      hint: "A CSV file with the columns subject, relation and object.",
    }),
    labelled: forms.file("Or labelled biographies", {
      hint: "JSON Lines, with each relation’s place in the text.",
    }),
    paths: forms.tick(paths, true),
  };
  const training = forms.form(
    asking("train", lessons),
    h(".fields", Object.values(lessons)),
    h("div", h("button.button", "Train")),
  );
  training.classList.add("whole");
  return [
    forms.form(
      asking("relations", others, earlier),
      h("div", forms.submit("Find relations")),
      forms.more("More options", Object.values(others)),
    ),
    forms.more("Teach other relations", training),
    forgetting(
      signal,
      () => overview.has_model && "A trained model is in use.",
      "Forget the training",
      "The trained model, the known facts and the saved relations are deleted.",
      "model",
    ),
  ];
}

export function classesForm(earlier, signal) {
  const others = {
    queries: forms.file("Search log", {
      hint: "What your visitors searched for, a query on each line. It finds attributes.",
    }),
    known: forms.file("Vocabulary", { hint: "Your own terms as CSV or SKOS, to see what is new." }),
    seed_attributes: forms.text("Example attributes", { placeholder: "countries: capital, flag" }),
    ...options.scope(),
    min_confidence: options.confidence(),
    min_instances: forms.amount("Fewest members", { min: 1 }),
    rare: forms.tick("Keep rare members"),
    strict: forms.tick("Only members in the search log"),
  };
  return [
    forms.form(
      asking("classes", others, earlier),
      h("div", forms.submit("Find classes")),
      forms.more("More options", Object.values(others)),
    ),
    forgetting(
      signal,
      () =>
        overview.queries > 0 &&
        `The search log has ${counted(overview.queries, "query", "queries")}.`,
      "Forget the search log",
      "The stored queries and the saved classes are deleted.",
      "queries",
    ),
  ];
}

/** What a miner was given earlier and still uses, with a way to delete it. */
function forgetting(signal, held, label, consequence, path) {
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
