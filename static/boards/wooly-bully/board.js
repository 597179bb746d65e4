/** The Wooly Bully table. */
import { fill, html, set, write } from "../../js/dom.js";
import { gettext } from "../../js/text.js";
import { installArt, sheepIcon } from "./art.js";
import { Camera } from "./camera.js";
import { ZOOM_STEP, listenToKeys, listenToPointers } from "./input.js";
import { Model } from "./model.js";
import { finalScores, soloScores } from "./scores.js";
import { news, stripText } from "./strip.js";
import { Table, quartersOf } from "./table.js";
import { Tray } from "./tray.js";
import { kindName, seatCaption, teamNote, turnHint } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("../../js/match/types.js").Scene} Scene */

/** @param {Camera} camera */
function zoomButtons(camera) {
  /** @type {[string, string, () => void][]} */
  const buttons = [
    ["+", gettext("Zoom in"), () => camera.zoom(ZOOM_STEP)],
    ["−", gettext("Zoom out"), () => camera.zoom(1 / ZOOM_STEP)],
    ["▣", gettext("Show the whole table"), () => camera.fit()],
  ];
  return buttons.map(([sign, label, action]) => {
    const button = html("button", { type: "button", "aria-label": label, title: label }, sign);
    button.addEventListener("click", action);
    return button;
  });
}

/**
 * Builds the board around its first scene.
 * @param {HTMLElement} element
 * @param {(move: unknown) => void} play
 * @param {Scene} first
 * @returns {(scene: Scene) => void}
 */
function assemble(element, play, first) {
  const model = new Model(first);
  const table = new Table();
  const corner = html("div", { class: "zoom" });
  const camera = new Camera(table.root, corner);
  const tray = new Tray(model, act, send);
  const strip = html("p", { class: "strip", "aria-live": "polite" });
  const [bag, toast, scores] = [html("span", { class: "bag" }), html("div"), html("div")];
  fill(element, strip, html("div", { class: "window" }, table.root, bag, toast, fill(corner, ...zoomButtons(camera))), tray.root, scores);
  listenToPointers(model, camera, act);
  listenToKeys(element, model, camera, act, () => send(model.move));
  let isFirst = true;

  /** @param {() => void} change */
  function act(change) {
    model.dismissed = model.scene.refusal;
    change();
    draw();
  }

  /** @param {unknown} move */
  function send(move) {
    if (!move || !model.own) return;
    [model.isSent, model.isAskingToStop, model.dismissed] = [true, false, ""];
    play(move);
  }

  function draw() {
    const [text, mood] = stripText(model);
    write(set(strip, { class: `strip ${mood}` }), text);
    table.draw(model);
    const hadFocus = tray.root.contains(document.activeElement);
    tray.draw();
    // A button that has done its work goes away, and would take the keyboard's place with it.
    if (hadFocus && (tray.root.hidden || !tray.root.querySelector(":focus:enabled"))) table.root.focus({ preventScroll: true });
    if (!model.at) camera.leanBack();
  }

  /** @param {number} field */
  function showField(field) {
    act(() => (model.field = field));
    camera.closeIn(quartersOf(model.view, field).map(({ tile }) => tile));
  }

  function drawMove() {
    const { view, scene } = model;
    const round = view.solo ? `${gettext("Round %(round)s of %(of)s", { round: view.solo.round, of: view.solo.of })} · ` : "";
    write(bag, round + gettext("Bag: %(count)s", { count: view.bag }));
    const rounds = view.solo?.scores ?? [];
    fill(scores, view.scores && finalScores(view, scene.names, showField), rounds.length > 0 && soloScores(rounds));
    if (view.scores) camera.isFollowing = true;
    camera.follow(view.turn === null ? view.tiles : [...view.tiles, ...view.open]);
    const text = isFirst ? "" : news(model);
    // At the far edge from the tile that it is about.
    const side = view.last?.at && camera.isInUpperHalf(view.last.at) ? "low" : "high";
    if (text) fill(toast, html("p", { class: `toast ${side}` }, text));
    if (view.scores) fill(toast);
  }

  return (scene) => {
    const hasChanged = isFirst || scene.entry?.number !== model.scene.entry?.number;
    model.take(scene);
    draw();
    if (hasChanged) drawMove();
    isFirst = false;
  };
}

/**
 * @param {HTMLElement} element
 * @param {(move: unknown) => void} play
 * @returns {import("../../js/match/types.js").Board}
 */
export function createBoard(element, play) {
  installArt();
  /** @type {((scene: Scene) => void) | undefined} */
  let show;
  return {
    show: (scene) => (show ??= assemble(element, play, scene))(scene),
    badge(seat, /** @type {View} */ view) {
      if (view.solo) return html("img", { class: "seat-badge", alt: "", src: new URL("../../art/wolf.svg", import.meta.url).href });
      const { colour } = view.seats[seat - 1];
      const label = colour ? kindName(colour) : gettext("secret colour");
      return set(sheepIcon(colour), { "aria-hidden": false, role: "img", "aria-label": label });
    },
    caption: (seat, /** @type {View} */ view) => seatCaption(view.seats[seat - 1]) + teamNote(view.seats[seat - 1]),
    hint: turnHint,
  };
}
