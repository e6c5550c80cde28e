// Groups of controls that several forms share.

import { amount, lines, text, tick } from "./forms.js";
import { overview } from "./state.js";

export function scope() {
  const fields = overview.fields.slice(0, 6).join(", ");
  return {
    since: text("Documents from", { placeholder: "2024 or 2024-03-05" }),
    until: text("Documents until", { placeholder: "2025-06" }),
    ...(fields && {
      where: lines("Only documents with", {
        rows: 1,
        placeholder: `${overview.fields[0]}=…`,
        hint: `A field=value on each line. Fields: ${fields}.`,
      }),
    }),
  };
}

export function confidence() {
  return amount("Lowest confidence", {
    min: 0,
    max: 1,
    step: "any",
    hint: "From 0 to 1. Lower finds more, and is wrong more often.",
  });
}

export function crawl() {
  return {
    max_pages: amount("Most pages", { min: 1, placeholder: "1000" }),
    max_seconds: amount("Most seconds in all", { min: 1, placeholder: "1800" }),
    delay: amount("Seconds between pages", { min: 0, step: "any", placeholder: "1" }),
    timeout: amount("Seconds to wait for a page", { min: 1, placeholder: "30" }),
    max_megabytes: amount("Largest page in MB", { min: 1, placeholder: "10" }),
    render_hosts: lines("Other hosts for scripts", { rows: 1 }),
    private: tick("The site is on my own network"),
    render: tick("Run the pages’ scripts"),
  };
}

/** One address or several. People leave out the "https://". */
export function addresses(attributes = {}) {
  const field = text("Site address", {
    placeholder: "https://example.org/",
    inputmode: "url",
    ...attributes,
  });
  const whole = (address) =>
    /^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(address) ? `https://${address}` : address;
  const typed = field.read;
  return Object.assign(field, { read: () => typed()?.split(/,?\s+/).map(whole) ?? [] });
}
