// The first page: a welcome while there is nothing, and then the kinds of question.

import { adding } from "../adding.js";
import { link } from "../address.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { questionForm } from "../questions.js";
import { minerNamed, onChange, overview } from "../state.js";
import { topics } from "../topics.js";
import { empty, linkButton, pageHead, tabs } from "../widgets.js";

export async function askPage({ query, signal, redraw }) {
  const hadDocuments = overview.documents > 0;
  onChange(() => overview.documents > 0 !== hadDocuments && redraw(), signal);
  if (!hadDocuments && !query.has("for")) return welcome();
  const earlier = overview.questions.find(({ id }) => id === query.get("like"));
  const kind = minerNamed(query.get("for")) ?? overview.miners[0];
  const tab = ({ name, label }) => ({
    label,
    symbol: name,
    href: link("", { for: name }),
    current: name === kind.name,
  });
  const source = hadDocuments
    ? `Ask your ${counted(overview.documents, "document")}, or a web site.`
    : "Ask a web site, or add documents first.";
  const page = h(
    ".narrow",
    pageHead(
      "What would you like to find?",
      `${source} Every value links to the words that it came from.`,
    ),
    tabs("Kinds of question", overview.miners.map(tab)),
    hadDocuments || kind.crawls
      ? h(
          "section.card.stack",
          h("p.lead", kind.about),
          questionForm(kind, earlier, signal, query),
        )
      : empty(
          "document",
          "This needs documents",
          kind.about,
          linkButton("Add documents", link("documents"), "primary"),
        ),
    hadDocuments && kind.name === "tables" && topics(signal),
  );
  if (earlier || query.size > 1) page.querySelector("details")?.setAttribute("open", "");
  return page;
}

function welcome() {
  const step = (title, text) => h("li", h("strong", title), h("p.soft", text));
  return h(
    ".narrow.welcome",
    pageHead(
      "Turn a pile of documents into tables",
      "Every value links to the words that it came from, and your files go to no outside service unless you name one.",
    ),
    adding(),
    h(
      "ol.steps",
      step("Add", "Drop in news, reports, biographies or mail."),
      step("Ask", "A word or two is enough: “acquire”, “fined”, “resign”."),
      step("Check", "Click any cell to read its sentence, and correct what is wrong."),
      step("Take away", "Export to Excel, CSV, a report and more."),
    ),
    h(
      "p.soft.centred",
      "Starting from a site? Find its ",
      h("a", { href: link("", { for: "site" }) }, "people and papers"),
      " or its ",
      h("a", { href: link("", { for: "records" }) }, "records"),
      ".",
    ),
  );
}
