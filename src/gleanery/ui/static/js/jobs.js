// Starting jobs, and following them in the tray until they end.

import { current, go, link } from "./address.js";
import { get, send } from "./api.js";
import { counted, duration, number } from "./format.js";
import { changed, load } from "./state.js";
import * as tray from "./tray.js";
import { grid } from "./widgets.js";

const POLL_MILLISECONDS = 300;
const followed = new Map();

/** Resolves once the job is accepted. The tray tells the rest. */
export async function run(task) {
  tray.clear();
  follow(await send("POST", "jobs", task));
}

/** For a job that nobody waits for, which the tray doesn't show. */
export async function runQuietly(task) {
  return ended(await send("POST", "jobs", task), () => {});
}

/** Jobs go on while the page is closed or reloaded. */
export async function resume() {
  for (const job of await get("jobs")) if (isActive(job) && job.kind !== "topics") follow(job);
}

/** Whether a job is under way, or one of this kind. */
export const isBusy = (kind) => [...followed.values()].some((each) => each === (kind ?? each));

const isActive = (job) => job.state === "waiting" || job.state === "running";
const place = () => `${current().page}/${current().id}`;

async function follow(job) {
  if (followed.has(job.id)) return;
  followed.set(job.id, job.kind);
  const from = place();
  const cancel = () => send("DELETE", `jobs/${job.id}`).catch(tray.failure);
  const card = tray.working(job.title, cancel);
  try {
    job = await ended(job, (now) => {
      card.notify(now.notice);
      if (now.provisional) card.preview(() => grid(now.provisional.columns, now.provisional.rows));
      card.update(...progress(now));
    });
    followed.delete(job.id);
    const moved = job.state === "done" && (await moveOn(job.result));
    await changed();
    if (moved) tray.success(job.result.removed.length ? "Column removed" : "Column added");
    else report(job, place() === from);
  } catch (error) {
    followed.delete(job.id);
    tray.failure(error, job.title);
  }
  card.remove();
}

/** From an answer that another has replaced to that one, sorted and filtered as it was. */
async function moveOn({ question, replaces, removed }) {
  const { page, id, query } = current();
  if (!replaces || page !== "answers" || id !== replaces) return false;
  if (!removed.length) query.set("last", "column");
  await load();
  location.replace(`${link(`answers/${question}`)}${query.size ? `?${query}` : ""}`);
  return true;
}

async function ended(job, tell) {
  while (isActive(job)) {
    tell(job);
    await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
    job = await get(`jobs/${job.id}`);
  }
  return job;
}

function progress({ state, step, done, total, seconds }) {
  if (state === "waiting") return ["Waiting for its turn"];
  const time = seconds > 2 ? ` · ${duration(seconds)}` : "";
  if (!step || done === total) return [`${step ? "Working" : "Starting"}${time}`];
  if (total) return [`${step}: ${number(done)} of ${number(total)}${time}`, done / total];
  return [`${step}${done ? `: ${number(done)}` : ""}${time}`];
}

/** An answer opens by itself only if the user is still where it was asked for. */
function report({ state, kind, title, error, result }, stayed) {
  if (state === "failed") return tray.failure({ message: error }, `${title} failed`);
  if (state === "cancelled") return tray.success("Cancelled. What was read so far is kept.");
  if (result.question) {
    const open = () => go(`answers/${result.question}`, kind === "learn" ? { view: "changes" } : {});
    if (!stayed) return tray.success(`Finished: ${title}`, { action: ["Open", open], stays: true });
    if (current().id !== result.question || kind === "learn") return open();
    return tray.success(result.warnings ? "Answered, with a warning" : "The answer is up to date");
  }
  tray.success(SUMMARIES[kind](result), { notes: result.notes, action: erasing(result.quoting) });
}

/** The offer to erase the corrections and the model that still quote removed text. */
function erasing({ corrections = [], model = false } = {}) {
  const paths = [...corrections.map((id) => `corrections/${id}`), ...(model ? ["model"] : [])];
  const erase = async () => {
    for (const path of paths.reverse()) await send("DELETE", path);
    await changed();
    tray.success("Erased");
  };
  return paths.length ? ["Erase what quotes it", erase] : undefined;
}

const SUMMARIES = {
  add({ added, replaced, unchanged, removed, unread }) {
    const parts = Object.entries({ new: added, replaced, unchanged, removed, "not read": unread });
    const listed = parts
      .filter(([, count]) => count)
      .map(([word, count]) => `${number(count)} ${word}`);
    return `Read ${counted(added + replaced + unchanged, "document")}: ${listed.join(", ")}`;
  },
  remove: ({ removed }) => (removed ? `Removed ${counted(removed, "document")}` : "Removed"),
  train: ({ biographies, labels }) =>
    `Learned ${counted(Object.keys(labels).length, "relation")} from ${counted(biographies, "biography", "biographies")}`,
};
