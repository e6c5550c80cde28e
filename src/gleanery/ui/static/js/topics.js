// Suggested questions. They are looked for whenever no other work is under way.

import { h, refill } from "./dom.js";
import { counted } from "./format.js";
import { isBusy, run, runQuietly } from "./jobs.js";
import { changed, onChange, overview } from "./state.js";
import { failure } from "./tray.js";
import { button, notice } from "./widgets.js";

export function topics(signal) {
  const box = h("div");
  let [looking, problem] = [false, ""];

  async function look() {
    [looking, problem] = [true, ""];
    draw();
    try {
      const job = await runQuietly({ kind: "topics" });
      problem = job.error;
      await changed();
    } catch (error) {
      problem = error.message;
    }
    looking = false;
    draw();
  }

  function draw() {
    if (overview.topics) {
      const { topics, notes } = overview.topics;
      refill(
        box,
        h(".topics", topics.map(card)),
        notes.map((note) => h("p.soft", note)),
      );
    } else if (looking || isBusy()) {
      refill(
        box,
        h(
          "p.soft.waiting",
          h("span.loading"),
          "Reading a sample of your documents for ideas. You can ask meanwhile.",
        ),
      );
    } else {
      const again = button("Suggest topics", look, { look: "small" });
      refill(box, problem ? notice("warning", problem, again) : again);
    }
  }

  const update = () => (overview.topics || looking || problem || isBusy() ? draw() : look());
  onChange(update, signal);
  update();
  return h("section.suggested", h("h2", "Suggested by your documents"), box);
}

function card({ query, events, quote }) {
  const onclick = () => run({ kind: "tables", query }).catch(failure);
  return h(
    "button.topic",
    { onclick, "data-key": `topic ${query}` },
    h("span.row", h("strong.grow", query), h("span.soft", `${counted(events, "event")} seen`)),
    h("q", quote),
  );
}
