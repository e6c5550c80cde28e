// A saved answer: its tables, the view that suits its miner, and how it came about.

import { go, link, remember } from "../address.js";
import { get, send } from "../api.js";
import { changesView, learned } from "../changes.js";
import { coverage } from "../coverage.js";
import { confirmLoss } from "../dialog.js";
import { dotted, h } from "../dom.js";
import { exportAnswer } from "../exporting.js";
import { capital, counted, moment } from "../format.js";
import { graphView } from "../graph.js";
import { icon } from "../icons.js";
import { run } from "../jobs.js";
import { patterns } from "../patterns.js";
import { queue } from "../queue.js";
import { rounds } from "../rounds.js";
import { sampleView } from "../sample.js";
import { sheetView } from "../sheet.js";
import { changed, minerNamed } from "../state.js";
import { treeView } from "../tree.js";
import { button, empty, iconButton, linkButton, live, notice, pageHead, tabs } from "../widgets.js";

/** The views that the page has for one miner's answers alone. */
const FIRST_VIEWS = { relations: ["graph", "Graph"], classes: ["tree", "Tree"] };

export async function answerPage({ id, query, signal, redraw }) {
  let answer = await get(`questions/${encodeURIComponent(id)}`);
  const [own, ownLabel] = FIRST_VIEWS[answer.miner] ?? [];
  const changes = await learned(answer);
  if (query.get("view") === "changes" && !changes) {
    query.delete("view");
    remember({ view: null });
  }
  const view = query.get("view") ?? (query.has("table") || !own ? "table" : own);
  const sheet =
    view === "table" ? (answer.tables[Number(query.get("table"))] ?? answer.tables[0]) : undefined;
  const rerun = (fetch) => () => run({ kind: "rerun", question: id, fetch });
  const again = rerun(true);
  const learn = () => run({ kind: "learn", question: id });
  const fromStored = (look) =>
    answer.options.addresses && button("Use the stored pages", rerun(false), { look });
  const shape = ({ tables, saved, finished }) =>
    JSON.stringify([saved, changes && finished, tables.map(({ name }) => name)]);
  const drawn = shape(answer);

  const head = live(async () => {
    answer = await get(`questions/${id}`);
    if (shape(answer) !== drawn) redraw();
    const to = (label, values, isCurrent, count) => ({
      label,
      count,
      href: link(`answers/${id}`, values),
      current: isCurrent,
    });
    const name = (each) => capital(each.reported ? each.name : each.nouns[1]);
    const miner = minerNamed(answer.miner);
    return [
      pageHead(
        miner.crawls ? answer.title : capital(answer.title),
        dotted(
          answer.title !== miner.label && miner.label,
          answer.about,
          answer.finished && moment(answer.finished),
          h("a.nowrap", { href: otherwise(answer), "data-key": "options" }, "Change the options"),
        ),
        button("Ask again", again, { symbol: "again", "data-key": "again" }),
        answer.tables.length > 0 &&
          button("Export", () => exportAnswer(answer, sheet?.number), {
            symbol: "download",
            look: "primary",
            "data-key": "export",
          }),
        iconButton("trash", "Delete this answer", () => forget(answer)),
      ),
      answer.notes.slice(0, answer.warnings).map((note) => h(".above", notice("warning", note))),
      answer.stale &&
        answer.saved &&
        h(
          ".above",
          answer.can_learn
            ? notice(
                "info",
                answer.stale,
                button("Learn from my corrections", learn, { look: "small", "data-key": "learn" }),
              )
            : notice(
                "info",
                `${answer.stale} Ask again to bring the answer up to date.`,
                fromStored("small"),
              ),
        ),
      answer.lists?.length > 1 && lists(answer),
      answer.tables.length > 0 && notes(answer),
      answer.tables.length > 0 &&
        tabs("Views", [
          own && to(ownLabel, { view: own }, view === own),
          ...answer.tables.map((each) =>
            to(name(each), { table: each.number }, each.number === sheet?.number, each.rows),
          ),
          changes && to("What changed", { view: "changes" }, view === "changes", changes.total),
          to("Review", { view: "review" }, view === "review"),
          to("Sample", { view: "sample" }, view === "sample"),
          to("How it was found", { view: "how" }, view === "how"),
        ]),
    ];
  }, signal);
  await head.ready;
  if (!answer.saved)
    return [
      head,
      empty(
        "again",
        "This answer must be worked out again",
        answer.stale,
        button("Ask again", again, { look: "primary" }),
        fromStored(),
      ),
    ];
  if (view === "changes") return [head, changesView(answer, changes)];
  if (!answer.tables.length)
    return [
      head,
      empty(
        "ask",
        "Nothing was found",
        answer.notes.join(" "),
        linkButton("Ask in another way", otherwise(answer), "primary"),
      ),
      await uncovered(answer, signal),
    ];
  if (view === "review") return [head, await queue(id, signal)];
  if (view === "sample") return [head, await sampleView(answer, query, signal)];
  if (view === "graph") return [head, await graphView(answer, query, signal)];
  if (view === "tree") return [head, await treeView(answer, query, signal)];
  if (view === "how") return [head, await how(answer, signal)];
  const parts = [sheetView(sheet ?? answer.tables[0], query, signal), uncovered(answer, signal)];
  return [head, await Promise.all(parts)];
}

async function uncovered({ id, has_coverage }, signal) {
  const box = has_coverage && coverage(id, signal);
  await box.ready;
  return box;
}

/** A site's lists, of which this answer is one. */
function lists({ id, lists }) {
  const choice = ({ rows, first, shown }, at) =>
    button(
      `${counted(rows, "row")}: ${first}`,
      () => shown || run({ kind: "rerun", question: id, list: at + 1 }),
      { look: "small", "aria-pressed": shown },
    );
  return h(
    ".above.row.lists",
    { role: "group", "aria-label": "Lists on this site" },
    h("span.soft", "Lists on this site"),
    lists.map(choice),
  );
}

const otherwise = ({ miner, id }) => link("", { for: miner, like: id });

/** The notes of an answer with an empty table say why, so they start open. */
function notes({ notes: all, warnings, tables }) {
  const notes = all.slice(warnings);
  if (!notes.length) return null;
  const summary = h(
    "summary",
    icon("right"),
    counted(notes.length, "note"),
    h("span.grow", notes[0]),
  );
  return h(
    "details.more.notes",
    { open: tables.some(({ rows }) => !rows) },
    summary,
    h(
      "ul",
      notes.map((note) => h("li", note)),
    ),
  );
}

async function how(answer, signal) {
  const hasRounds = answer.has_rounds;
  const box = live(
    async () => h(".sections", await Promise.all([hasRounds && rounds(answer), patterns(answer)])),
    signal,
  );
  await box.ready;
  return box;
}

function forget({ id, title }) {
  confirmLoss(
    `Delete “${title}”?`,
    "The answer goes. Your documents and corrections stay.",
    "Delete",
    async () => {
      await send("DELETE", `questions/${id}`);
      go("");
      await changed();
    },
  );
}
