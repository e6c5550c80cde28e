// The relations around one person: the person in the middle, and the others in a column on each side.

import { entityLink, link } from "./address.js";
import { get } from "./api.js";
import { pressable } from "./charts.js";
import { fill, h, newId, s } from "./dom.js";
import { chain, showEvidence } from "./evidence.js";
import { clipped, counted, spaced } from "./format.js";
import * as forms from "./forms.js";
import { button, empty, linkButton, live } from "./widgets.js";

const ROW = 46;
const HEIGHT = 32;
const CHARACTER = 7.7;
const TWO_SIDES = 720;
const WIDEST = 960;

export async function graphView(answer, query, signal) {
  const at = (around) => link(`answers/${answer.id}`, { view: "graph", around });
  const box = live(async () => {
    const graph = await get(`questions/${answer.id}/graph`, { around: query.get("around") });
    if (!graph.people.length)
      return empty(
        "relations",
        "No relations to draw",
        "Add biographies, each with its subject as its title, and ask again.",
      );
    const inferred = graph.edges.filter(({ row }) => row.cells.because);
    const table = link(`answers/${answer.id}`, { table: 0, q: graph.centre });
    return [
      h(
        ".toolbar",
        picker(graph, at),
        linkButton(`All about ${clipped(graph.centre, 26)}`, entityLink(graph.centre), "end"),
      ),
      graph.edges.length
        ? h(
            "figure.card.graph",
            fitted((width) => drawing(graph, width, at), signal),
            legend(),
          )
        : empty("relations", `No relations of “${graph.centre}”`, "Pick a name from the list."),
      graph.more > 0 &&
        h(
          "p.soft.after",
          h("a", { href: table }, `${counted(graph.more, "more relation")} in the table`),
        ),
      inferred.length > 0 &&
        h("section.after", h("h2", "Inferred, and why"), h(".charts", inferred.map(reasoning))),
    ];
  }, signal);
  await box.ready;
  return box;
}

function picker({ people }, at) {
  const id = newId();
  const go = () => (location.hash = at(input.value.trim()));
  const oninput = () => people.includes(input.value) && go();
  const input = h("input", {
    type: "text",
    list: id,
    placeholder: "Centre on another person",
    "aria-label": "Centre on",
    oninput,
    "data-key": "centre",
  });
  const element = forms.form(
    go,
    input,
    h(
      "datalist",
      { id },
      people.map((name) => h("option", name)),
    ),
  );
  element.classList.add("search");
  return element;
}

/** Drawn to the width that there is, so that its text keeps its size. */
function fitted(draw, signal) {
  const box = h("div");
  let drawn = 0;
  const observer = new ResizeObserver(() => {
    const width = Math.min(box.clientWidth, WIDEST);
    if (width && width !== drawn) requestAnimationFrame(() => fill(box, draw((drawn = width))));
  });
  observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());
  return box;
}

function drawing({ centre, edges }, width, at) {
  const wide = width >= TWO_SIDES;
  const half = wide ? Math.ceil(edges.length / 2) : edges.length;
  const height = Math.max(half, 2) * ROW + (wide ? 0 : ROW + 8);
  const node = wide ? width * 0.21 : width * 0.52;
  const middle = Math.min([...centre].length * 8.2 + 32, wide ? width * 0.2 : width);
  const [x, y] = wide ? [width / 2, height / 2] : [14, HEIGHT];
  const spoke = (edge, place) => {
    const side = place < half ? 1 : -1;
    const [row, rows] = side > 0 ? [place, half] : [place - half, edges.length - half];
    const level = wide ? y + (row - (rows - 1) / 2) * ROW : (row + 1.7) * ROW;
    const end = side > 0 ? width - node - 2 : node + 2;
    const from = x + (side * middle) / 2;
    const bend = from + (end - from) * 0.42;
    const d = wide
      ? `M${from} ${y}C${(from + bend) / 2} ${y} ${(from + bend) / 2} ${level} ${bend} ${level}H${end}`
      : `M${x} ${y}V${level - 14}q0 14 14 14H${end}`;
    return [
      arm(edge, d, end, level, side, Math.abs(end - (wide ? bend - side * 14 : x + 14))),
      other(edge, side > 0 ? end : 2, level, node, at),
    ];
  };
  const left = wide ? x - middle / 2 : 1;
  const top = wide ? y - 20 : 1;
  return s(
    "svg",
    { width, height, role: "group", "aria-label": `Relations of ${centre}` },
    edges.map(spoke),
    s(
      "g.centre",
      s("title", centre),
      s("rect", { x: left, y: top, width: middle, height: 40, rx: 20 }),
      s(
        "text",
        { x: left + middle / 2, y: top + 25 },
        clipped(centre, Math.floor((middle - 14) / 8)),
      ),
    ),
  );
}

function sentence({ cells: { subject, relation, object } }) {
  return `${subject[0].text}’s ${spaced(relation[0].text)} is ${object[0].text}`;
}

function arm({ row, outward }, d, end, level, side, room) {
  const name = sentence(row) + (row.cells.because ? " (inferred)" : "");
  const label = spaced(row.cells.relation[0].text) + (outward ? "" : " of");
  return pressable(
    "g.edge",
    {
      name,
      action: () => showEvidence(row.id, "object"),
      class: row.cells.because ? "inferred" : row.corrected && "yours",
      "data-key": row.id,
    },
    s("rect", { x: side > 0 ? end - room : end, y: level - 22, width: room, height: 32, rx: 6 }),
    s("path", { d }),
    s(
      "text",
      { x: end - side * 8, y: level - 6, "text-anchor": side > 0 ? "end" : "start" },
      clipped(label, Math.floor(room / 6.2)),
    ),
  );
}

function other({ name, named, type }, x, level, width, at) {
  const shapes = [
    s("title", name),
    s("rect", {
      x,
      y: level - HEIGHT / 2,
      width,
      height: HEIGHT,
      rx: type === "Person" ? HEIGHT / 2 : 6,
    }),
    s(
      "text",
      { x: x + width / 2, y: level + 4.5 },
      clipped(name, Math.floor((width - 12) / CHARACTER)),
    ),
  ];
  const look = type === "Person" ? "person" : "";
  return named
    ? s("a.node", { href: at(name), class: look, "aria-label": `Centre on ${name}` }, shapes)
    : s("g.node.plain", shapes);
}

function legend() {
  const key = (look, text) => h("span", h("span.key", { class: look }), text);
  return h(
    "figcaption.row",
    key("", "Stated"),
    key("inferred", "Inferred"),
    key("yours", "Checked by you"),
    h("span.grow", "Click a line for its evidence, or a name to centre on it."),
  );
}

function reasoning({ row }) {
  const check = button("Check it", () => showEvidence(row.id, "because"), {
    look: "small",
    "data-key": `check ${row.id}`,
  });
  return h(".card.stack.tight", h("strong", sentence(row)), chain(row), h("div", check));
}
