// Line icons on a grid of 20.

import { s } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  add: "M10 4v12M4 10h12",
  again: "M16 10a6 6 0 1 1-2-4.5L16 7M16 3v4h-4",
  ask: `${ring(9, 9, 5.5)}M13 13l4 4`,
  chart: "M4 16v-5M10 16V4M16 16V8",
  check: "M4 10.5l4 4 8-9",
  classes: "M3 3h6v4H3zM11 8h6v3.5h-6zM11 14h6v3.5h-6zM6 7v8.7h5M6 9.7h5",
  close: "M5 5l10 10M15 5L5 15",
  columns: "M3 4h14v12H3zM7.7 4v12M12.3 4v12",
  document: "M5 2.5h6.5L15 6v11.5H5zM11.5 2.5V6H15M7.5 10h5M7.5 13h5",
  down: "M10 4v12M5.5 11.5L10 16l4.5-4.5",
  download: "M10 3v10M6 9.5l4 4 4-4M4 17h12",
  edit: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  filter: "M3 5h14M6 10h8M8.5 15h3",
  info: `${ring(10, 10, 7.5)}M10 9.5v4M10 6.5v.1`,
  left: "M12 5l-5 5 5 5",
  menu: "M3 5h14M3 10h14M3 15h14",
  newColumn: "M3 4h5v12H3zM14 7v6M11 10h6",
  profiles: "M3 4h14v12H3zM6 7.5h3v3H6zM11.5 8h3M11.5 10.5h3M6 13.2h8.5",
  records: "M3 3.5h14v5H3zM3 11.5h14v5H3zM6 6h3M6 14h3",
  relations: `${ring(10, 4.5, 2)}${ring(4.5, 15, 2)}${ring(15.5, 15, 2)}M9 6.5l-3.5 6.5M11 6.5l3.5 6.5M6.5 15h7`,
  review: `${ring(10, 10, 7.5)}M6.8 10.2l2.2 2.3 4.2-4.8`,
  right: "M8 5l5 5-5 5",
  site: `${ring(10, 6.5, 3.2)}M3.5 17c.7-6.3 12.3-6.3 13 0`,
  tables: "M3 4h14v12H3zM3 8h14M3 12h14M8 8v8",
  theme: `${ring(10, 10, 7)}M10 3v14M10 6.5h5.5M10 10h7M10 13.5h5.5`,
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  undo: "M7 4L3.5 7.5 7 11M4 7.5h8a4.2 4.2 0 0 1 0 8.5H8",
  up: "M10 16V4M5.5 8.5L10 4l4.5 4.5",
  upload: "M10 13V3M6 6.5l4-4 4 4M3.5 12.5V17h13v-4.5",
  warning: "M10 3l8 14H2zM10 8.5v3.5M10 14.5v.1",
};

export function icon(name) {
  return s(
    "svg.icon",
    { viewBox: "0 0 20 20", "aria-hidden": true },
    s("path", { d: PATHS[name] ?? PATHS.tables }),
  );
}
