/** The final scores, and how each was reached. */
import { html } from "../../js/dom.js";
import { gettext } from "../../js/text.js";
import { sheepIcon } from "./art.js";
import { kindName, seatCaption } from "./words.js";

/** @typedef {import("./types.js").View} View */

/**
 * @param {View} view
 * @param {import("./types.js").Score} score
 * @param {import("./types.js").Seat} seat
 */
function reckoning(view, score, seat) {
  const kind = kindName(seat.colour ?? "");
  const partner = score.total - score.sheep - score.bonus;
  const lost = score.lost_to_wolf === null ? 0 : view.fields[score.lost_to_wolf][1];
  const sum = [
    score.sheep ? `${score.sheep} ${kind}` : gettext("no safe field of %(kind)s", { kind }),
    score.bonus && gettext("%(bonus)s for stopping", { bonus: score.bonus }),
    partner && gettext("%(partner)s from their partner", { partner }),
  ];
  const remarks = [
    sum.filter(Boolean).join(" + "),
    lost && gettext("a wolf took a field of %(lost)s", { lost }),
    seat.left && seatCaption(seat),
    view.scores?.some((other) => other.total === score.total && other.rank > score.rank && other.sheep < score.sheep) &&
      gettext("the larger field breaks the tie"),
  ];
  return remarks.filter(Boolean).join("; ");
}

/**
 * @param {View} view
 * @param {string[]} names
 * @param {(field: number) => void} showField
 */
export function finalScores(view, names, showField) {
  const ranked = (view.scores ?? []).map((score, index) => ({ score, index })).sort((one, other) => one.score.rank - other.score.rank);
  const rows = ranked.map(({ score, index }) => {
    const field = score.field ?? score.lost_to_wolf;
    const button = html(
      "button",
      { type: "button" },
      html("span", { class: "table-number" }, String(score.rank)),
      sheepIcon(view.seats[index].colour),
      html("span", { class: "grow" }, html("b", {}, names[index]), html("span", { class: "soft small" }, reckoning(view, score, view.seats[index]))),
      html("span", { class: "figure" }, String(score.total)),
    );
    if (field !== null) button.addEventListener("click", () => showField(field));
    return html("li", {}, button);
  });
  return html("ol", { class: "final-scores", "aria-label": gettext("Final scores") }, ...rows);
}

/** @param {Record<string, number>[]} rounds */
export function soloScores(rounds) {
  const columns = {
    empty_cells: gettext("Gaps"),
    field: gettext("Field"),
    villages: gettext("Villages"),
    forest: gettext("Forest"),
    full_square: gettext("Full"),
  };
  const headings = [gettext("Round"), ...Object.values(columns), gettext("Total")];
  const rows = rounds.map((round, index) => {
    const figures = Object.keys(columns).map((key) => round[key]);
    const cells = [index + 1, ...figures, figures.reduce((sum, figure) => sum + figure)];
    return html("tr", {}, ...cells.map((figure) => html("td", {}, String(figure).replace("-", "−"))));
  });
  const head = html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))));
  return html("table", { class: "solo-scores" }, head, html("tbody", {}, ...rows));
}
