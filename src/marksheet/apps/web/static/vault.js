// Keeps opened files across a reload. They are too large for the tab's own storage, and the
// browser's cache outlives the tab, so each is encrypted under a key that only its ticket holds.

const CACHE = "files";
const LIFE_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;
const inMemory = new Map();

const randomBytes = (count) => [...crypto.getRandomValues(new Uint8Array(count))];

async function cipher(action, { key, iv }, bytes) {
  const secret = await crypto.subtle.importKey("raw", Uint8Array.from(key), "AES-GCM", false, [action]);
  return crypto.subtle[action]({ name: "AES-GCM", iv: Uint8Array.from(iv) }, secret, bytes);
}

/** Gives the ticket for `withdraw`. Where the browser has no cache, it lasts until a reload. */
export async function deposit(bytes) {
  const ticket = {
    path: `/kept/${crypto.randomUUID()}?${Date.now()}`,
    key: randomBytes(32),
    iv: randomBytes(12),
  };
  try {
    const sealed = new Response(await cipher("encrypt", ticket, bytes));
    await (await caches.open(CACHE)).put(ticket.path, sealed);
  } catch {
    inMemory.set(ticket.path, bytes);
  }
  return ticket;
}

/** The bytes, or null if the browser has not kept them. */
export async function withdraw(ticket) {
  if (inMemory.has(ticket.path)) return inMemory.get(ticket.path);
  try {
    return await cipher("decrypt", ticket, await (await caches.match(ticket.path)).arrayBuffer());
  } catch {
    return null;
  }
}

/** A tab cannot tidy up as it closes, so a later visit does. */
export async function discardOldFiles() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    const keptAt = Number(new URL(request.url).search.slice(1));
    if (Date.now() - keptAt > LIFE_MILLISECONDS) await cache.delete(request);
  }
}
