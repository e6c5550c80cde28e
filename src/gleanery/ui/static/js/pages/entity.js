// All that the answers say of one name, and a way to look one up.

import { entityLink, go, link, remember } from "../address.js";
import { get } from "../api.js";
import { correct } from "../correcting.js";
import { dialog } from "../dialog.js";
import { debounced, dotted, fill, h, newId } from "../dom.js";
import { showEvidence } from "../evidence.js";
import { capital, clipped, counted, date, number } from "../format.js";
import * as forms from "../forms.js";
import { table } from "../table.js";
import { button, empty, firstFew, linkButton, live, pageHead, searchBox } from "../widgets.js";

/** That the server gives at once. */
const MOST_NAMES = 200;
/** Of a sentence that is offered for a split. */
const LONGEST = 200;

export async function entityPage({ query, signal }) {
  const name = query.get("name");
  if (!name) return lookUp(query.get("q") ?? "", signal);
  const box = live(async () => profile(await get("entity", { name })), signal);
  await box.ready;
  return box;
}

async function lookUp(words, signal) {
  const list = live(async () => {
    const names = await get("entities", { q: words });
    if (!words) names.sort((a, b) => a.localeCompare(b));
    const chip = (name) => h("li", h("a.chip", { href: entityLink(name) }, name));
    const rest = names.length >= MOST_NAMES && h("p.hint.after", "Type a name to find others.");
    if (names.length) return [h("ul.chips", names.map(chip)), rest];
    return empty(
      "site",
      words ? "No such name" : "No names yet",
      `Names come from your answers. Ask a question that finds ${words ? "this one" : "some"}.`,
      linkButton("Ask", link("")),
    );
  }, signal);
  await list.ready;
  const search = searchBox("Find a name", words, (q) => {
    remember({ q: (words = q) });
    list.reload();
  });
  return [
    pageHead(
      "Names",
      "Each person, company or thing has a page with all that your answers say of it.",
    ),
    h(".toolbar", search),
    list,
  ];
}

function profile(entity) {
  const { name, type, aliases, classes, tables, documents, cited_in: citedIn } = entity;
  const chips = (label, texts) =>
    texts.length > 0 &&
    h(
      "div",
      h("dt", label),
      h(
        "dd",
        h(
          "ul.chips",
          texts.map((text) => h("li.chip", text)),
        ),
      ),
    );
  const cited = ({ id, title }) => h("li", h("a", { href: link("document", { id }) }, title));
  const some = citedIn > documents.length ? ` (the first ${number(documents.length)})` : "";
  return [
    pageHead(
      name,
      dotted(type !== "Thing" && type, `Cited in ${counted(citedIn, "document")}`),
      linkButton("Fill a profile", link("", { for: "profiles", names: name })),
      button("Merge with another", () => merge(entity)),
      button("Rename", () => rename(entity)),
      button("Split", () => split(entity)),
    ),
    h("dl.facts", chips("Also written", aliases), chips("Is one of", classes)),
    h(
      ".sections",
      tables.map(part),
      citedIn > 0 &&
        h(
          "section",
          h("h2", `Documents${some}`),
          h(".card.flush", firstFew(documents, cited, 6, "ul.plain.lines")),
        ),
    ),
  ];
}

function part({ sheet, items }) {
  const title = sheet.reported
    ? `Events: ${sheet.name}`
    : ({ person: "At the site", instance: "Classes" }[sheet.kind] ?? capital(sheet.nouns[1]));
  const onopen = (row, column) => showEvidence(row.id, column);
  const rest =
    sheet.rows > items.length &&
    h("p.soft", `The first ${number(items.length)} of ${number(sheet.rows)}.`);
  return h("section", h("h2", title), rest, table(sheet, items, {}, { onopen }));
}

function merge({ name }) {
  const names = h("datalist", { id: newId() });
  const suggest = async () =>
    fill(
      names,
      (await get("entities", { q: into.read() }))
        .filter((each) => each !== name)
        .map((each) => h("option", each)),
    );
  const into = forms.text("The other name, which is kept", {
    required: true,
    list: names.id,
    oninput: debounced(suggest),
  });
  const save = async () => {
    const title = ({ notes }) => (notes.length ? "Renamed" : "Merged");
    const made = await correct(title, { action: "merge", name, into: into.read() ?? "" });
    go("entity", { name: made.name });
  };
  dialog(`“${name}” is the same as…`, [into, names], "Merge", save);
}

function rename({ name }) {
  const field = forms.text("New name", { required: true, value: name });
  const save = async () => {
    const made = await correct("Renamed", { action: "rename", name, new_name: field.read() ?? "" });
    go("entity", { name: made.name });
  };
  dialog(`Rename “${name}”`, field, "Rename", save);
}

/** A document by its title and date, with what it says: titles alone are often alike. */
function described({ title, date: written, mentions }) {
  const hint = [written && date(written), mentions.length === 1 && clipped(mentions[0], LONGEST)];
  return h("span", title, h("span.hint", hint.filter(Boolean).join(" · ")));
}

function split({ name, aliases, documents }) {
  const newName = forms.text("Name of the other one", {
    required: true,
    placeholder: `${name} (another)`,
  });
  const written = forms.ticks(
    "It is the one written as",
    aliases.map((alias) => [alias, alias]),
  );
  const places = documents.map((each) => ({
    id: each.id,
    whole: forms.tick(described(each)),
    sentences: (each.mentions.length > 1 ? each.mentions : []).map((quote) =>
      Object.assign(forms.tick(h("q", clipped(quote, LONGEST))), { quote }),
    ),
  }));
  const where = forms.group(
    "It is the one in",
    h(
      ".ticks.mentions",
      places.map(({ whole, sentences }) => [whole, h(".sentences", sentences)]),
    ),
  );
  const save = () =>
    correct("Split", {
      action: "split",
      name,
      new_name: newName.read() ?? "",
      aliases: written.read(),
      documents: places.filter(({ whole }) => whole.read()).map(({ id }) => id),
      quotes: places
        .flatMap(({ sentences }) => sentences.filter((each) => each.read()))
        .map(({ quote }) => quote),
    });
  const content = [newName, aliases.length > 0 && written, places.length > 0 && where];
  dialog(`“${name}” stands for two`, content, "Split", save);
}
