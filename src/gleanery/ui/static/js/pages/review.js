// The review queue of all answers together.

import { link } from "../address.js";
import { queue } from "../queue.js";
import { overview } from "../state.js";
import { empty, linkButton, pageHead } from "../widgets.js";

export async function reviewPage({ signal }) {
  const ask = linkButton("Ask a question", link(""), "primary");
  return [
    pageHead(
      "Review",
      "First come the items that Gleanery is least sure of, and whose verdict teaches it most.",
    ),
    overview.questions.length
      ? await queue(undefined, signal)
      : empty(
          "review",
          "Nothing to review yet",
          "Once there is an answer, its doubtful items are offered here.",
          ask,
        ),
  ];
}
