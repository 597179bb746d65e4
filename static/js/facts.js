/** What the server says of this page. */
import { byId } from "./dom.js";

/** @typedef {{name: string, region: string, revision: string | null, digest: string}} Region */

/** @type {{regions: Region[], revision: string | null, member: number | null, now: number}} */
export const facts = JSON.parse(byId("page-facts").textContent ?? "");

const STORAGE_KEY = "sheepclub.clock";
const [loading] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
// A page that Back took from the browser's cache has the time at which it was first made.
const remembered = loading?.type === "back_forward" ? sessionStorage.getItem(STORAGE_KEY) : null;
const receivedAt = Date.now() - performance.now() + (loading?.responseStart ?? 0);
const ahead = remembered === null ? facts.now - receivedAt : Number(remembered);
sessionStorage.setItem(STORAGE_KEY, String(ahead));

/** By the server's clock, since a phone's may be wrong. */
export function now() {
  return Date.now() + ahead;
}
