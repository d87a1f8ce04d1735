// The service worker: it keeps one whole version of the site, and answers from that.
declare const self: ServiceWorkerGlobalScope;
declare const FILES: Record<string, string>; // each address, and the SHA-256 of its contents
declare const VERSION: string;

// Other sites may share this host, and with it the caches.
const prefix = `pushluck ${self.registration.scope} `;
const cacheName = prefix + VERSION;

/** Fails unless every file is this version's own, so a half-published site is never kept. */
async function keepAll() {
  const cache = await caches.open(cacheName);
  const keep = async ([url, hash]: [string, string]) => {
    const isNamedByContents = url.startsWith("assets/");
    const response =
      (isNamedByContents && (await caches.match(url))) ||
      (await fetch(url, {
        integrity: `sha256-${hash}`,
        cache: isNamedByContents ? "default" : "reload",
      }));
    // A copy, since a page cannot be answered with a response that was redirected.
    await cache.put(url, new Response(response.body, { headers: response.headers }));
  };
  await Promise.all(Object.entries(FILES).map(keep));
}

async function dropOlder() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answer(request: Request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await caches.match(url, { cacheName })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
self.addEventListener("message", () => self.skipWaiting());

export {};
