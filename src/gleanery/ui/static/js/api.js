// Calling the server.

export const UNREACHABLE =
  "Gleanery isn’t answering. Check that it is still running, then try again.";

/** A query string. A list gives a name several times, and blanks are left out. */
export function queryString(values = {}) {
  const query = new URLSearchParams();
  for (const [name, given] of Object.entries(values)) {
    for (const value of [given].flat()) if (value || value === 0) query.append(name, value);
  }
  return query.size ? `?${query}` : "";
}

export const get = async (path, query) => parsed(await request(path + queryString(query)));

export async function send(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  return parsed(await request(path, { method, headers, body: JSON.stringify(body) }));
}

/** A row's cells inherit nothing, since a column may have any name, such as "constructor". */
async function parsed(response) {
  const bare = (key, value) =>
    key === "cells" && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;
  return JSON.parse(await response.text(), bare);
}

/** Save a reply as a file. It is fetched first so that a refusal shows as a message. */
export async function download(path, query) {
  const response = await request(path + queryString(query));
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
  return link.download;
}

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new Error(reply.error ?? `The server failed with status ${response.status}.`);
}
