/** Draws the rules page's figures with the real tiles. Rows are written `rrVb . WOLF`, split by `/`. */
import { svg } from "../../js/dom.js";
import { SIZE, drawFace, installArt } from "./art.js";

installArt();
for (const figure of document.querySelectorAll("[data-tiles]")) {
  const rows = (figure.getAttribute("data-tiles") ?? "").split("/").map((row) => row.trim().split(" "));
  const tiles = rows.flatMap((faces, row) =>
    faces.map((face, column) => {
      const place = { transform: `translate(${column * SIZE} ${row * SIZE})` };
      return face !== "." && svg("g", place, drawFace(face.replace("!", ""), face.endsWith("!")));
    }),
  );
  const viewBox = `0 0 ${rows[0].length * SIZE} ${rows.length * SIZE}`;
  figure.append(svg("svg", { class: "example", viewBox, width: rows[0].length * 80, "aria-hidden": "true" }, ...tiles));
}
