/** Keeps every page live. The server pushes its regions, and says when the rest has changed. */
import { Connection } from "./connection.js";
import { showCue } from "./cue.js";
import { tickCountdowns } from "./enhance.js";
import { facts } from "./facts.js";
import { reportPresence } from "./presence.js";
import { refetchWhenAsked } from "./refetch.js";
import { makeOwn, showRegions } from "./regions.js";
import { followSummons } from "./summons.js";

// The one region that a hidden tab keeps up, for its title and icon.
const CUE = "notices/bell.html";

const topics = (document.body.dataset.topics ?? "").split(" ").filter(Boolean);
const refetch = topics.length ? refetchWhenAsked(show) : () => {};
let hasConnected = false;
let isReconnected = false;

/** @param {string} html */
async function show(html) {
  await showRegions(html);
  tickCountdowns();
  showCue();
  reportPresence();
  followSummons();
}

/** @param {import("./facts.js").Region} region */
function watchIfShown(region) {
  if (document.hidden && region.name !== CUE) connection?.send({ type: "unwatch", name: region.name });
  else connection?.send({ type: "watch", ...region, gzip: "DecompressionStream" in self });
  // It spares the server a second look at a new page. Later on, only the digest counts.
  region.revision = null;
}

function open() {
  [isReconnected, hasConnected] = [hasConnected, true];
  facts.regions.forEach(watchIfShown);
  // Anything may have changed while no socket was listening.
  if (isReconnected) refetch();
  else if (topics.length) connection?.send({ type: "since", revision: facts.revision });
}

/** @param {any} message */
async function hear(message) {
  if (message.type === "changed") refetch();
  // An error then means that the site has been upgraded, and no longer has some region.
  else if (message.type === "gone" || (message.code === "malformed" && isReconnected)) location.reload();
  else if (message.type === "region") {
    for (const region of facts.regions) if (region.name === message.name) region.digest = message.digest;
    await show(message.html);
  }
}

const query = new URLSearchParams(topics.map((name) => ["topic", name]));
const connection =
  topics.length || facts.regions.length ? new Connection(`/ws/pages/?${query}`, { open, message: hear }) : null;
document.addEventListener("visibilitychange", () => hasConnected && facts.regions.forEach(watchIfShown));
makeOwn(document);
showCue();
reportPresence();
// Browsers have none without HTTPS. A visitor who is passing through needs none.
if (facts.member) navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
