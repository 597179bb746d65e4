/** Draws a tile from its face. Each colour of sheep also has a marking of its own. */
import { svg } from "../../js/dom.js";

export const SIZE = 100;
const CORNERS = ["0 0", "100 0", "100 100", "0 100"];
/** Where the picture on each quarter stands. */
export const SPOTS = [[50, 19], [81, 50], [50, 81], [19, 50]];
/** @type {Record<string, string>} */
const GROUND = { k: "#a9c98b", b: "#a8d9a6", r: "#c6d68c", y: "#b9dd7e", V: "#e6cfa0", F: "#38704a" };
/** @type {Record<string, string>} */
const TOKENS = { WOLF: "wolf", HUNTER: "hunter" };
const WOOL =
  "M-10-7a5 5 0 0 1 8-3 5 5 0 0 1 8 0 5 5 0 0 1 7 5 5 5 0 0 1 0 8 5 5 0 0 1-7 5 5 5 0 0 1-8 0 5 5 0 0 1-8-3 6.5 6.5 0 0 1 0-12z";

/**
 * @param {string} d
 * @param {string} fill
 * @param {string} stroke
 * @param {number} width
 */
function path(d, fill, stroke = "none", width = 1) {
  return svg("path", { d, fill, stroke, "stroke-width": width, "stroke-linecap": "round", "stroke-linejoin": "round" });
}

/**
 * @param {string} id
 * @param {string} wool
 * @param {string} head
 * @param {SVGElement[]} marking
 */
function sheep(id, wool, head, ...marking) {
  return svg(
    "g",
    { id, transform: "translate(1.5 -1)" },
    path("M-5 7v6M7 7v6", "none", "#332c26", 2.6),
    path(WOOL, wool, "#332c26", 1.1),
    ...marking,
    path("M-19-5l4-1M-7-5l-3-1", "none", head, 2.8),
    svg("ellipse", { cx: -12.5, cy: -2, rx: 4.2, ry: 5.4, fill: head, stroke: "#332c26", "stroke-width": 0.8 }),
    path("M-14.2-3.2v.1M-11-3.2v.1", "none", head === "#332c26" ? "#fff" : "#111", 1.5),
  );
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} leaves
 */
function fir(x, y, leaves) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    path("M0 8v5", "none", "#4b3218", 2.6),
    path("M0-13l6 10h-3l6 12H-9l6-12h-3z", leaves, "#17391f", 1),
  );
}

function definitions() {
  return svg(
    "defs",
    {},
    sheep("quarter-k", "#26262b", "#efe4d2"),
    sheep("quarter-b", "#2f6fd0", "#332c26", path("M-3-7v12M2.5-7.5v13M8-6v10", "none", "#fff", 2)),
    sheep("quarter-r", "#d93a2b", "#332c26", path("M-2-5v.1M6-5v.1M2-1v.1M-2 3.5v.1M6 3.5v.1M10-1v.1", "none", "#fff", 3.4)),
    sheep("quarter-y", "#ffd93b", "#332c26", path("M-5 2l4-6 4 6 4-6 4 6", "none", "#5c4300", 2)),
    svg("g", { id: "quarter-F" }, fir(-9, 1, "#5ea463"), fir(9, 2, "#4b9459"), fir(0, -2, "#79b96c")),
    svg(
      "g",
      { id: "quarter-V" },
      path("M5-5v-7h4v9", "#8a6b52", "#4a3a28"),
      path("M-11-1h22v12h-22z", "#fffaf0", "#4a3a28"),
      path("M-14-1l6-9H7l7 9z", "#b65a3a", "#4a3a28"),
      path("M-7 11V3h5v8", "#6b4423"),
      path("M2.5 2.5h5v4.5h-5z", "#8ec5e8", "#4a3a28", 0.7),
    ),
    svg(
      "g",
      { id: "fence" },
      path("M2 2L50 50", "none", "#6f4a22", 3.6),
      path("M2 2L50 50", "none", "#dcb273", 1.5),
      path("M9 5.5v7M22 18.5v7M35 31.5v7M47 43.5v7", "none", "#6f4a22", 3),
    ),
  );
}

/** Adds the shapes that tiles refer to by id. */
export function installArt() {
  if (document.getElementById("fence")) return;
  document.body.append(svg("svg", { class: "offscreen", "aria-hidden": "true" }, definitions()));
}

/** @param {string} face */
export function edgesOf(face) {
  return face in TOKENS ? "FFFF" : face;
}

/** @param {number} side */
export function triangle(side) {
  return `M${CORNERS[side]}L${CORNERS[(side + 1) % 4]}L50 50z`;
}

/**
 * @param {string} name
 * @param {number} size
 */
function token(name, size) {
  const href = new URL(`../../art/${name}.svg`, import.meta.url).href;
  return svg("image", { href, x: 50 - size / 2, y: 50 - size / 2, width: size, height: size });
}

/**
 * @param {string} face
 * @param {boolean} hasShepherd
 */
export function drawFace(face, hasShepherd = false) {
  const edges = [...edgesOf(face)];
  const fenceAt = (/** @type {number} */ side) => svg("use", { href: "#fence", transform: `rotate(${90 * side} 50 50)` });
  return svg(
    "g",
    {},
    ...edges.map((kind, side) => path(triangle(side), GROUND[kind], GROUND[kind], 0.6)),
    ...edges.map((kind, side) => kind !== edges.at(side - 1) && fenceAt(side)),
    ...edges.map((kind, side) => svg("use", { href: `#quarter-${kind}`, x: SPOTS[side][0], y: SPOTS[side][1] })),
    face === "VVVV" && svg("circle", { cx: 50, cy: 50, r: 10, fill: "#8ec5e8", stroke: "#8c8474", "stroke-width": 4 }),
    face in TOKENS && token(TOKENS[face], 68),
    hasShepherd && token("shepherd", 38),
    svg("rect", { width: SIZE, height: SIZE, fill: "none", stroke: "#000", "stroke-opacity": 0.16 }),
  );
}

/**
 * @param {string} face
 * @param {boolean} hasShepherd
 */
export function faceIcon(face, hasShepherd = false) {
  return svg("svg", { class: "face", viewBox: "0 0 100 100", "aria-hidden": "true" }, drawFace(face, hasShepherd));
}

/** @param {string | null} colour null while it is secret */
export function sheepIcon(colour) {
  return svg(
    "svg",
    { class: "seat-badge", viewBox: "-22 -22 44 44", "aria-hidden": "true" },
    svg("circle", { r: 22, fill: colour ? GROUND[colour] : "#8c8778" }),
    colour
      ? svg("use", { href: `#quarter-${colour}` })
      : svg("text", { y: 9, fill: "#fff", "font-size": 26, "font-weight": 700, "text-anchor": "middle" }, "?"),
  );
}
