// The panel beside a page, or over it on a small screen.

import { fill } from "./dom.js";

const drawer = document.getElementById("drawer");
const covering = matchMedia("(max-width: 900px)");
let [listening, onclosed] = [null, null];

/** `draw` gets a signal for the end of its showing. `closed` puts the focus back. */
export function openDrawer(draw, closed) {
  listening?.abort();
  [listening, onclosed] = [new AbortController(), closed];
  fill(drawer, draw(listening.signal));
  drawer.hidden = false;
  drawer.scrollTop = 0;
  shield();
  drawer.focus({ preventScroll: true });
}

export function closeDrawer() {
  if (drawer.hidden) return;
  listening.abort();
  drawer.hidden = true;
  fill(drawer);
  shield();
  onclosed?.();
}

function shield() {
  for (const id of ["main", "sidebar"]) {
    document.getElementById(id).inert = covering.matches && !drawer.hidden;
  }
}

covering.addEventListener("change", shield);
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog")) closeDrawer();
});
