// Classes as a tree, and beside it the members and attributes of the one that is picked.

import { link, remember } from "./address.js";
import { get } from "./api.js";
import { addRow } from "./correcting.js";
import { h } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { capital, number } from "./format.js";
import { button, empty, firstFew, iconButton, linkButton, live, searchBox } from "./widgets.js";

const MOST_CHIPS = 48;
/** A tree with no more classes than this starts unfolded. */
const FEW = 30;

export async function treeView(answer, query, signal) {
  let [words, picked, classes] = [query.get("q") ?? "", query.get("class"), []];
  const toggled = new Set();

  async function pick(name) {
    remember({ class: (picked = name) });
    for (const each of tree.querySelectorAll(".name"))
      each.ariaCurrent = each.dataset.key === `class ${name}` || null;
    await detail.reload();
    detail.scrollIntoView({ block: "nearest" });
  }

  function branch(own, children) {
    const below = children.get(own.name) ?? [];
    const isOpen = () => (Boolean(words) || classes.length <= FEW) !== toggled.has(own.name);
    const list = h("div");
    const draw = () => {
      fold.ariaExpanded = isOpen();
      list.replaceChildren(
        isOpen()
          ? h(
              "ul.plain",
              below.map((child) => branch(child, children)),
            )
          : "",
      );
    };
    const toggle = () => {
      if (!toggled.delete(own.name)) toggled.add(own.name);
      draw();
    };
    const fold = below.length
      ? iconButton("right", `Kinds of ${own.name}`, toggle)
      : h("span.leaf");
    const attributes = {
      onclick: () => pick(own.name),
      "data-key": `class ${own.name}`,
      "aria-current": own.name === picked || null,
    };
    const found = own.matches.length > 0 && h("span.hint", own.matches.join(", "));
    if (below.length) draw();
    return h(
      "li",
      h(
        ".twig",
        fold,
        h(
          "button.name",
          attributes,
          h("span.grow", own.name, found),
          h("span.count", number(own.size)),
        ),
      ),
      list,
    );
  }

  const tree = live(async () => {
    classes = await get(`questions/${answer.id}/classes`, { q: words });
    if (!classes.length) return words ? h("p.soft", "No class or member has these words.") : null;
    const names = new Set(classes.map(({ name }) => name));
    const children = Map.groupBy(classes, ({ parent }) => (names.has(parent) ? parent : null));
    if (!names.has(picked)) picked = (classes.find(({ found }) => found) ?? classes[0]).name;
    return firstFew(children.get(null), (own) => branch(own, children), 60);
  }, signal);
  await tree.ready;
  if (!classes.length && !words)
    return empty(
      "classes",
      "No classes were found",
      "Add more documents, or ask again with a lower “Fewest members”.",
    );

  const detail = live(async () => picked && members(answer, picked), signal);
  await detail.ready;
  const search = searchBox("Search classes and members", words, async (q) => {
    remember({ q: (words = q.trim()) });
    toggled.clear();
    await tree.reload();
    await detail.reload();
  });
  return h(
    ".split",
    h(".stack.tight", h("div", search), h("nav.card.tree", { "aria-label": "Classes" }, tree)),
    detail,
  );
}

async function members(answer, name) {
  const filter = JSON.stringify(["class", "is", name]);
  const part = async ({ number: table }) => {
    const { sheet, items, total } = await get(`questions/${answer.id}/tables/${table}/rows`, {
      filter,
      limit: MOST_CHIPS,
    });
    const [one, many] = sheet.nouns;
    const chip = (row) => {
      const attributes = {
        class: row.corrected && "yours",
        onclick: () => showEvidence(row.id, sheet.kind),
        "data-key": row.id,
      };
      const examples = row.cells.examples?.map(({ text }) => text).join("; ");
      const show = () => showEvidence(row.id, "examples");
      return h(
        "li",
        { class: examples && "exemplified" },
        h(
          "button.chip",
          attributes,
          row.cells[sheet.kind][0].text,
          row.cells.new?.[0].text === "yes" && h("span.tag.warn", "new"),
        ),
        examples && h("button.examples", { onclick: show, "data-key": `${row.id} e` }, examples),
      );
    };
    const add = button(`Add ${one}`, () => addRow(sheet, { class: [name] }), {
      symbol: "add",
      look: "quiet small",
      "data-key": `add ${one}`,
    });
    const none =
      sheet.kind === "attribute"
        ? "None were found. A search log or example attributes, under “More options”, help to find them."
        : "None are left.";
    return h(
      ".stack.tight",
      { role: "group", "aria-label": capital(many) },
      h(".row", h("h3.grow", `${many} · ${number(total)}`), add),
      total ? h("ul.chips", items.map(chip)) : h("p.soft", none),
      total > items.length &&
        h(
          "a",
          { href: link(`answers/${answer.id}`, { table, filter }) },
          `All ${number(total)} in the table`,
        ),
    );
  };
  return h(
    "section.card.stack.class",
    h(
      ".row",
      h("h2.grow", capital(name)),
      linkButton("Profile its members", link("", { for: "profiles", members_of: name })),
    ),
    await Promise.all(answer.tables.map(part)),
  );
}
