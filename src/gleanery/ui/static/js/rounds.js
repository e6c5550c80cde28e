// How a site was mined: the growth, the strategies, and what each round was given and decided.

import { get } from "./api.js";
import { growth } from "./charts.js";
import { h } from "./dom.js";
import { capital, counted, number, spaced } from "./format.js";
import * as forms from "./forms.js";
import { icon } from "./icons.js";
import { run } from "./jobs.js";
import { rejectButton } from "./patterns.js";
import { firstFew, tag } from "./widgets.js";

const MAIN = { member: "People", paper: "Papers", record: "Records" };
const TONES = { accepted: "good", rejected: "bad", withdrawn: "warn" };
const WORDS = {
  email: ["email address", "email addresses"],
  homepage: ["home page"],
  orcid: ["ORCID"],
  status: ["status", "statuses"],
};

function noun(kind, count) {
  const [one, many = `${one}s`] = WORDS[kind] ?? [spaced(kind)];
  return count === 1 ? one : many;
}

const some = (kind, count) => `${number(count)} ${noun(kind, count)}`;

export async function rounds(answer) {
  const { units, rounds, growth: counts } = await get(`questions/${answer.id}/rounds`);
  const plots = (main) =>
    Object.keys(counts)
      .filter((kind) => kind in MAIN === main)
      .map((kind) => growth(MAIN[kind] ?? capital(noun(kind, 2)), counts[kind]));
  const [main, others] = [plots(true), plots(false)];
  const decided = Map.groupBy(
    rounds.flatMap(({ steps }) => steps),
    ({ unit }) => unit,
  );
  const tableOf = (name) => {
    const findsPapers = units.find((unit) => unit.name === name)?.outputs.includes("paper");
    return answer.tables.find(({ kind }) => (kind === "paper") === Boolean(findsPapers));
  };
  return [
    main.length + others.length > 0 &&
      h(
        "section",
        h("h2", "Growth by round"),
        h("p.soft", "What stood accepted after each round, before duplicates were joined."),
        h(".charts.growth", main),
        others.length > 0 && folded("details.more", "Growth of the details", () => h(".charts", others)),
      ),
    h(
      "section",
      h("h2", "Rounds"),
      h("p.soft", "What one round accepts seeds the next, until nothing new is found."),
      rounds.map((each) => round(each, tableOf)),
    ),
    switches(answer, units, decided),
  ];
}

/** `decided` has each unit's steps. */
function switches(answer, units, decided) {
  const ticks = units.map((unit) => ({ ...unit, tick: forms.tick(unit.name, unit.on) }));
  const group = (role, title) => {
    const own = ticks.filter((unit) => unit.role === role);
    const line = ({ name, tick, outputs, inputs }) => {
      const kinds = (role === "strategy" ? outputs : inputs).map((kind) => noun(kind, 2));
      const does = `${role === "strategy" ? "Proposes" : "Judges"} ${kinds.join(", ")}`;
      const decisions = decided.get(name)?.flatMap((step) => step.decisions) ?? [];
      return h(
        "div",
        tick,
        kinds.length > 0 && h("p.hint", does),
        decisions.length > 0 && h("p.hint.row", outcomes(decisions)),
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
    folded("details.more", `Seeds: ${some(kind, texts.length)}`, () =>
      firstFew(texts, (text) => h("li.chip", text), 30, "ul.chips"),
    );
  const seeded = Object.keys(seeds).length
    ? Object.entries(seeds).map(given)
    : h("p.soft", "It starts from the pages, and from whatever you gave.");
  const { busy = [], idle = [] } = Object.groupBy(steps, ({ rules, decisions }) =>
    rules.length + decisions.length ? "busy" : "idle",
  );
  const draw = (each) => step(each, tableOf(each.unit));
  return folded("details.card.round", summary, () => [
    h(".seeds", seeded),
    busy.map(draw),
    idle.length > 0 &&
      folded("details.more.step", `${counted(idle.length, "step")} with nothing new`, () =>
        idle.map(draw),
      ),
  ]);
}

function step({ unit, inputs, proposed, rules, decisions }, sheet) {
  const given = Object.entries(inputs)
    .map(([kind, count]) => some(kind, count))
    .join(", ");
  // A check proposes nothing.
  const did = proposed
    ? `proposed ${number(proposed)}${given && ` from ${given}`}`
    : given && `looked at ${given}`;
  const groups = Object.entries(
    Object.groupBy(decisions, ({ outcome, kind }) => `${capital(outcome)} ${noun(kind, 2)}`),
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
      h("span.soft.grow", did),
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
