// Sending the user's files to the server. A file here is `{name, file}`, with its folders in `name`.

import { queryString, send, UNREACHABLE } from "./api.js";
import { counted, fileSize, number } from "./format.js";
import { overview } from "./state.js";
import * as tray from "./tray.js";

const AT_ONCE = 4;

export class Cancelled extends Error {}

export function chosen(input) {
  return [...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
}

/** The files of a drop, and all that are in its folders. */
export async function dropped(transfer) {
  // The items can't be read once the event is over, so take them all before waiting for any.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const taken = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = taken.map(([entry, file]) => (entry ? within(entry) : [{ name: file.name, file }]));
  return (await Promise.all(found)).flat();
}

async function within(entry) {
  const name = entry.fullPath.replace(/^\//, "");
  if (entry.isFile) return [{ name, file: await new Promise((...ends) => entry.file(...ends)) }];
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    // Each call gives at most 100 entries.
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (!some.length) return found.flat();
    found.push(...(await Promise.all(some.filter((each) => !isHidden(each.name)).map(within))));
  }
}

const isHidden = (name) => /(^|\/)\./.test(name);

/** Resolves to the upload's id, or to `undefined` if there are no files. */
export async function upload(given) {
  if (!given.length) return undefined;
  const files = given.filter(({ name }) => !isHidden(name));
  if (!files.length) throw new Error("Files whose names start with a dot are hidden. Rename them.");
  const large = files.find(({ file }) => file.size > overview.most_upload_bytes);
  if (large) {
    const most = fileSize(overview.most_upload_bytes);
    throw new Error(`${large.name} is over ${most}, the most that one upload may have. Split it.`);
  }
  const { id } = await send("POST", "uploads");
  const stop = new AbortController();
  const card = tray.working(`Uploading ${counted(files.length, "file")}`, () => stop.abort());
  const warn = (event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  try {
    await sendAll(id, files, card, stop.signal);
    return id;
  } catch (error) {
    stop.abort();
    send("DELETE", `uploads/${id}`).catch(() => {});
    throw error;
  } finally {
    removeEventListener("beforeunload", warn);
    card.remove();
  }
}

function sendAll(id, files, card, signal) {
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  let [next, finished, bytes] = [0, 0, 0];
  const advance = (more) => {
    bytes += more;
    card.update(
      `${number(finished)} done · ${fileSize(bytes)} of ${fileSize(total)}`,
      bytes / (total || 1),
    );
  };
  const lane = async () => {
    while (next < files.length) {
      if (signal.aborted) throw new Cancelled();
      await put(id, files[next++], advance, signal);
      finished += 1;
    }
  };
  return Promise.all(Array.from({ length: AT_ONCE }, lane));
}

/** Unlike `fetch`, this tells how much has been sent. */
function put(id, { name, file }, advance, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    let sent = 0;
    request.open("PUT", `api/uploads/${id}${queryString({ name })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => {
      advance(loaded - sent);
      sent = loaded;
    };
    request.onload = () =>
      request.status === 200
        ? resolve()
        : reject(new Error(request.response?.error ?? UNREACHABLE));
    request.onerror = () => reject(new Error(`${name} couldn’t be sent. ${UNREACHABLE}`));
    request.onabort = () => reject(new Cancelled());
    request.onloadend = () => signal.removeEventListener("abort", abort);
    signal.addEventListener("abort", abort);
    request.send(file);
  });
}
