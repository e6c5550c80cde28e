// The way to every page and saved answer.

import { current, link } from "./address.js";
import { h, refill } from "./dom.js";
import { number } from "./format.js";
import { icon } from "./icons.js";
import { overview } from "./state.js";
import { button, iconButton } from "./widgets.js";

const sidebar = document.getElementById("sidebar");
const THEMES = { system: "light", light: "dark", dark: "system" };

export function drawSidebar() {
  const { page, id } = current();
  const item = (path, symbol, label, isCurrent, extra, about) =>
    h(
      "a",
      {
        href: link(path),
        "aria-current": isCurrent ? "page" : null,
        "data-key": `to ${path}`,
        title: about ? `${label}: ${about}` : label,
      },
      icon(symbol),
      h("span.grow", label, about && h("span.hint", about)),
      extra,
    );
  const count = (value) => value > 0 && h("span.count", number(value));
  const stale = () =>
    h("span.dot", { role: "img", "aria-label": "Out of date", title: "Out of date" });
  const answers = overview.questions.map((question) =>
    item(
      `answers/${question.id}`,
      question.miner,
      question.title,
      id === question.id,
      question.stale && stale(),
      question.about,
    ),
  );
  const menu = { look: "quiet square menu", "aria-expanded": isOpen(), "data-key": "menu" };
  refill(
    sidebar,
    h(
      ".brand",
      h("a", { href: link("") }, h("img", { src: "icon.svg", alt: "" }), "Gleanery"),
      iconButton("menu", "Menu", () => setOpen(!isOpen()), menu),
    ),
    h(
      "nav",
      { "aria-label": "Main", onclick: () => setOpen(false) },
      item("", "ask", "Ask", !page),
      item(
        "documents",
        "document",
        "Documents",
        page.startsWith("document"),
        count(overview.documents),
      ),
      item("entity", "site", "Names", page === "entity"),
      item("review", "review", "Review", page === "review"),
      item(
        "corrections",
        "edit",
        "Corrections",
        page === "corrections",
        count(overview.corrections),
      ),
      h("h2", "Answers"),
      answers.length ? answers : h("p.soft", "What you ask is kept here."),
    ),
    h(
      ".foot",
      h("span.soft.grow", { title: "The knowledge base" }, overview.name),
      button(`Theme: ${theme()}`, nextTheme, {
        symbol: "theme",
        look: "quiet small",
        "data-key": "theme",
      }),
    ),
  );
}

export function applyTheme() {
  document.documentElement.dataset.theme = theme();
}

const theme = () => localStorage.getItem("theme") ?? "system";
const isOpen = () => sidebar.classList.contains("open");

function nextTheme() {
  localStorage.setItem("theme", THEMES[theme()]);
  applyTheme();
  drawSidebar();
}

function setOpen(open) {
  sidebar.classList.toggle("open", open);
  sidebar.querySelector(".menu").ariaExpanded = open;
}
