/** Keeps every page live: the server says that something changed, and the page fetches it. */
import { Connection } from "./connection.js";
import { showCue } from "./cue.js";
import { tickCountdowns } from "./enhance.js";
import { reportPresence } from "./presence.js";
import { refreshRegions } from "./regions.js";
import { followSummons } from "./summons.js";

// Changes come in bursts, such as the start of a round.
const PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 8000;
const RETRY_MS = 3000;

const { topics = "", summons } = document.body.dataset;
let isStale = false;
let isRefreshing = false;

async function refresh() {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (isStale) {
    isStale = false;
    let pause = PAUSE_MS;
    const started = performance.now();
    try {
      await refreshRegions(topics || !summons ? location.href : summons);
      tickCountdowns();
      showCue();
      reportPresence();
      followSummons();
      // A busy server is slow to answer, and is then asked less often.
      pause = Math.min(LONGEST_PAUSE_MS, Math.max(pause, 4 * (performance.now() - started)));
    } catch {
      isStale = true;
      pause = RETRY_MS;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  isRefreshing = false;
}

showCue();
reportPresence();
if (topics || summons) {
  const query = new URLSearchParams(topics.split(" ").flatMap((name) => (name ? [["topic", name]] : [])));
  // On opening too, since anything may have changed while no socket was listening.
  new Connection(`/ws/pages/?${query}`, { open: refresh, message: refresh });
}
