/** Shows only the settings that the chosen game, format and venue use. */
import { byId, set } from "./dom.js";

/** @type {Record<string, {seats: number[], legs: number}>} */
const traits = JSON.parse(byId("traits").textContent ?? "");
/** @type {Record<string, Record<string, boolean>>} */
const formats = JSON.parse(byId("formats").textContent ?? "");
const form = /** @type {HTMLFormElement} */ (byId("event-form"));
const control = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function adapt() {
  const game = traits[control("game").value];
  const [format, venue] = [formats[control("format").value], control("venue").value];
  const hasTeams = Number(control("team_boards").value) > 0;
  const hasTables = game.seats.length > 1 && format.seats_more_than_two && !hasTeams;
  const hasCut = !format.is_bracket && format.has_rounds && Number(control("cut").value) > 0;
  /** @type {Record<string, boolean>} */
  const facts = {
    ...format,
    afresh: !format.has_draw,
    points: !format.weighs_results,
    arranged: !format.pairs_who_is_here,
    night: !format.has_rounds,
    timed: !format.has_rounds || venue !== "online",
    sitting: !format.weighs_results && !(Number(control("window_days").value) > 0),
    standings: !format.is_bracket,
    cut: hasCut,
    bracket: format.is_bracket || hasCut,
    tables: hasTables,
    teams: hasTeams,
    singles: !hasTeams,
    takes_teams: format.takes_teams || hasTeams,
    team_scores: control("has_team_scores").checked,
    "head-to-head": !hasTables || control("table_size").value === "2",
    legs: game.legs > 1,
    online: venue !== "board",
    board: venue !== "online",
    window: Number(control("window_days").value) > 0,
    automatic: control("starts_rounds_itself").checked,
  };
  for (const node of form.querySelectorAll("[data-if]")) {
    set(node, { hidden: !(node.getAttribute("data-if") ?? "").split(" ").every((fact) => facts[fact]) });
  }
}

control("format").addEventListener("change", () => {
  control("quicker_win").checked = formats[control("format").value].is_bracket;
  control("needs_check_in").checked = formats[control("format").value].pairs_who_is_here;
});
control("venue").addEventListener("change", () => {
  control("starts_rounds_itself").checked = control("venue").value === "online" || !formats[control("format").value].has_rounds || Number(control("window_days").value) > 0;
});
control("window_days").addEventListener("input", () => {
  if (!Number(control("window_days").value)) return;
  control("starts_rounds_itself").checked = true;
  // Two minutes suit a hall, but not people who are coming from their supper.
  if (control("grace_0").value === "2" && control("grace_1").value === "60") control("grace_0").value = "10";
});

const summary = document.getElementById("summary");
let asked = 0;

/** The server words it, from the settings as it would read them. */
async function summarise() {
  if (!summary?.dataset.from) return;
  const mine = ++asked;
  const answer = await fetch(summary.dataset.from, { method: "POST", body: new FormData(form) }).catch(() => null);
  const text = answer?.ok && !answer.redirected ? await answer.text() : "";
  if (mine === asked) Object.assign(summary, { textContent: text, hidden: !text });
}

form.addEventListener("change", summarise);
form.addEventListener("input", adapt);
form.addEventListener("change", adapt);
adapt();
