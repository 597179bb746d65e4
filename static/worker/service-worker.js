/** Shows pushes, and a page that says what is wrong when the site cannot be reached. It keeps no other page. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{offline: string, files: string[], icon: string, club: string}} */
// @ts-expect-error: the script that imports this one declares it.
const { offline, files, icon, club } = site;
const CACHE = "offline";
const KEPT = [`${offline}?fault=device`, `${offline}?fault=site`, ...files];
// What a proxy answers for a site that is down.
const NOT_THERE = [502, 504];

async function keepFiles() {
  await (await caches.open(CACHE)).addAll(KEPT);
  await worker.skipWaiting();
}

async function takeOver() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!KEPT.some((path) => request.url === location.origin + path)) await cache.delete(request);
  }
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function pageOrReason(event) {
  const answer = await Promise.resolve(event.preloadResponse)
    .then((early) => early ?? fetch(event.request))
    .catch(() => null);
  if (answer && !NOT_THERE.includes(answer.status)) return answer;
  const reason = await caches.match(KEPT[navigator.onLine ? 1 : 0], { ignoreVary: true });
  return reason ?? answer ?? Response.error();
}

/**
 * Every push shows something, or iOS ends the subscription.
 * @param {PushMessageData | null} data
 */
async function notify(data) {
  const told = await new Response(data?.text()).json().catch(() => null);
  await worker.registration.showNotification(told?.title ?? club, { body: told?.body, tag: told?.tag, icon, data: told?.path });
}

/** @param {Notification} notification */
async function follow(notification) {
  notification.close();
  const url = new URL(notification.data ?? "/notices/", location.origin).href;
  // Never in a tab that shows something else, which may be a board.
  const [there] = (await worker.clients.matchAll({ type: "window" })).filter((each) => each.url === url);
  await (there ? there.focus() : worker.clients.openWindow(url));
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("push", (event) => event.waitUntil(notify(event.data)));
worker.addEventListener("notificationclick", (event) => event.waitUntil(follow(event.notification)));
worker.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(pageOrReason(event));
  else if (files.includes(new URL(url).pathname)) {
    event.respondWith(caches.match(url, { ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
  }
});
