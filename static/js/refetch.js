/** For what few people see at once, such as the desk: the page fetches itself again. */

// Changes come in bursts, such as the start of a round.
const PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 8000;
const RETRY_MS = 3000;
// If the browser is still here by then, the form led to a download or was stopped.
const LEAVING_MS = 5000;

/**
 * @param {(html: string) => Promise<void>} show
 * @returns {() => void} to call when the page is out of date
 */
export function refetchWhenAsked(show) {
  let isStale = false;
  let isBusy = false;
  let leaving = 0;

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    while (isStale && !document.hidden && !leaving) {
      isStale = false;
      const started = performance.now();
      let pause = RETRY_MS;
      try {
        const response = await fetch(location.href, { cache: "no-store", headers: { "X-Regions": "1" } });
        if (response.status >= 500) throw new Error(`The page answered ${response.status}`);
        if (!response.ok || response.redirected) return location.reload();
        await show(await response.text());
        // A busy server is slow to answer, and is then asked less often.
        pause = Math.min(LONGEST_PAUSE_MS, Math.max(PAUSE_MS, 4 * (performance.now() - started)));
      } catch {
        isStale = true;
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    isBusy = false;
  }

  document.addEventListener("visibilitychange", catchUp);
  // A press changes this page too, but its own next page is already on the way.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    clearTimeout(leaving);
    leaving = setTimeout(() => {
      leaving = 0;
      catchUp();
    }, LEAVING_MS);
  });
  return () => {
    isStale = true;
    catchUp();
  };
}
