// How a site was mined: the growth, the strategies, and what each round was given and decided.

import { get } from "./api.js";
import { growth } from "./charts.js";
import { h } from "./dom.js";
import { capital, counted, heading, number } from "./format.js";
import * as forms from "./forms.js";
import { icon } from "./icons.js";
import { run } from "./jobs.js";
import { rejectButton } from "./patterns.js";
import { firstFew, tag } from "./widgets.js";

const MAIN = { member: "People", paper: "Papers", record: "Records" };
const TONES = { accepted: "good", rejected: "bad", withdrawn: "warn" };

export async function rounds(answer) {
  const { units, rounds, growth: counts } = await get(`questions/${answer.id}/rounds`);
  const kinds = Object.keys(counts).toSorted((a, b) => (b in MAIN) - (a in MAIN));
  const plots = kinds.map((kind) => growth(MAIN[kind] ?? heading(kind), counts[kind]));
  const tableOf = (name) => {
    const findsPapers = units.find((unit) => unit.name === name)?.outputs.includes("paper");
    return answer.tables.find(({ kind }) => (kind === "paper") === Boolean(findsPapers));
  };
  return [
    plots.length > 0 &&
      h("section", h("h2", "Growth by round"), h(".charts.strip", { tabindex: 0 }, plots)),
    h(
      "section",
      h("h2", "Rounds"),
      h("p.soft", "What one round accepts seeds the next, until nothing new is found."),
      rounds.map((each) => round(each, tableOf)),
    ),
    switches(answer, units),
  ];
}

function switches(answer, units) {
  const ticks = units.map((unit) => ({ ...unit, tick: forms.tick(unit.name, unit.on) }));
  const group = (role, title) => {
    const own = ticks.filter((unit) => unit.role === role);
    const line = ({ tick, outputs, inputs }) => {
      const kinds = role === "strategy" ? outputs : inputs;
      return h(
        "div",
        tick,
        h(
          "p.hint",
          kinds.length > 0 && `${role === "strategy" ? "Proposes" : "Judges"}: ${kinds.join(", ")}`,
        ),
      );
    };
    return (
      own.length > 0 &&
      h(
        ".stack.tight",
        { role: "group", "aria-label": title },
        h("h3", title),
        h(".fields.units", own.map(line)),
      )
    );
  };
  const again = () =>
    run({
      kind: "rerun",
      question: answer.id,
      without: ticks.filter(({ tick }) => !tick.read()).map(({ name }) => name),
    });
  return h(
    "section",
    h("h2", "Strategies and checks"),
    h(
      "p.soft",
      "Untick one that goes wrong on this site, and run again. The pages are not fetched again.",
    ),
    h(
      ".card",
      forms.form(
        again,
        group("strategy", "Strategies"),
        group("oracle", "Checks"),
        group("off", "Switched off"),
        h("div", forms.submit("Run again")),
      ),
    ),
  );
}

/** Its content is made only when it is opened, as a round may have thousands of decisions. */
function folded(selector, summary, content) {
  const element = h(selector, h("summary", icon("right"), summary));
  element.addEventListener("toggle", () => element.append(h(".stack", content())), { once: true });
  return element;
}

function outcomes(decisions) {
  const groups = Object.entries(Object.groupBy(decisions, ({ outcome }) => outcome));
  if (!groups.length) return tag("Nothing new");
  return groups
    .sort()
    .map(([outcome, own]) => tag(`${number(own.length)} ${outcome}`, TONES[outcome]));
}

function round({ round, seeds, steps }, tableOf) {
  const rules = steps.flatMap((step) => step.rules).length;
  const summary = [
    h("strong.grow", `Round ${round}`),
    rules > 0 && tag(counted(rules, "rule")),
    outcomes(steps.flatMap((step) => step.decisions)),
  ];
  const given = ([kind, texts]) =>
    folded("details.more", `Seeds: ${kind} (${number(texts.length)})`, () =>
      firstFew(texts, (text) => h("li.chip", text), 30, "ul.chips"),
    );
  const seeded = Object.keys(seeds).length
    ? Object.entries(seeds).map(given)
    : h("p.soft", "It starts from the pages, and from whatever you gave.");
  return folded("details.card.round", summary, () => [
    h(".seeds", seeded),
    steps.map((each) => step(each, tableOf(each.unit))),
  ]);
}

function step({ unit, inputs, proposed, rules, decisions }, sheet) {
  const given = Object.entries(inputs)
    .map(([kind, count]) => `${kind} ${number(count)}`)
    .join(", ");
  const groups = Object.entries(
    Object.groupBy(decisions, ({ outcome, kind }) => `${capital(outcome)}: ${kind}`),
  ).sort();
  const decision = ({ text, about, reasons }) =>
    h(
      "li",
      h("strong", text),
      about && ` of ${about}`,
      h("p.soft", reasons.join("; ") || "No longer proposed"),
    );
  return h(
    ".step.stack.tight",
    h(
      ".row",
      h("strong", unit),
      h("span.soft.grow", `given ${given || "nothing"}; proposed ${number(proposed)}`),
      outcomes(decisions),
    ),
    rules.length > 0 &&
      folded("details.more", `Rules (${number(rules.length)})`, () =>
        firstFew(
          rules,
          (rule) => h("li.row", h("code.grow", rule), rejectButton(sheet, rule)),
          10,
          "ul.plain.decisions",
        ),
      ),
    groups.map(([name, own]) =>
      folded("details.more", `${name} (${number(own.length)})`, () =>
        firstFew(own, decision, 10, "ul.plain.decisions"),
      ),
    ),
  );
}
