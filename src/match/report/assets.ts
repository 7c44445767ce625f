// The report's style and script. They are text, since the page must need no other file.

export const STYLE = `
:root { color-scheme: light dark; --ink: #1d2126; --faint: #626b75; --rule: #d9dde2; --paper: #fff; --accent: #1f66c1 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e7eb; --faint: #9aa3ad; --rule: #363c44; --paper: #16191d; --accent: #6cb0ff }
}
body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif;
  color: var(--ink); background: var(--paper); overflow-wrap: anywhere }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem; font-size: 1.15rem } a { color: var(--accent) }
.note { color: var(--faint) } .wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .3rem .6rem; text-align: right; border-bottom: 1px solid var(--rule) } .text { text-align: left }
.plot { width: 100%; font-size: 12px } .plot text { fill: var(--faint) }
.plot .label { fill: var(--ink); stroke: var(--paper); stroke-width: 4; paint-order: stroke; font-size: 13px }
.grid { stroke: var(--rule) } .axis { stroke: var(--faint) } .bound { stroke: var(--ink); stroke-dasharray: 5 4 }
.data { fill: none; stroke: var(--accent); stroke-width: 2 } .dot { fill: var(--accent) }
details { border-bottom: 1px solid var(--rule); padding: .25rem 0; content-visibility: auto;
  contain-intrinsic-size: auto 1.5rem }
summary { cursor: pointer } code { font-size: 13px; color: var(--faint) }
figure { margin: .5rem 0; max-width: 30rem } figure input { width: 100% }
.board { display: block; background: #e6c587; border-radius: 4px; font-size: 9px; text-anchor: middle;
  dominant-baseline: central }
.board path { stroke: #6d5528; stroke-width: .6 } .board text { fill: #4a3916; dominant-baseline: central }
.board circle { stroke: #111; stroke-width: .6 } .board .last { stroke: #d22; stroke-width: 2 }
.black { fill: #111 } .white { fill: #fff } .board .black + text { fill: #fff } .board .white + text { fill: #111 }
`;

/** Draws a game when it is opened, so that a page of ten thousand stays light. */
export const SCRIPT = String.raw`
const CELL = 20;
const size = Number(document.body.dataset.size);
const at = (index) => CELL * (index + 1.25);

function shape(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS(document.querySelector("svg").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function drawGame(game) {
  if (!game.open || game.querySelector("figure")) return;
  const code = game.querySelector("code");
  const moves = code.textContent.match(/[a-z]\d+/g) ?? [];
  const figure = game.insertBefore(document.createElement("figure"), code);
  const viewBox = [0, 0, at(size - 0.25), at(size - 0.25)].join(" ");
  const board = shape(figure, "svg", { class: "board", role: "img", "aria-label": "The board", viewBox });
  for (let line = 0; line < size; line++) {
    const [near, here, far] = [at(0), at(line), at(size - 1)];
    shape(board, "path", { d: ["M", near, here, "H", far, "M", here, near, "V", far].join(" ") });
    shape(board, "text", { x: here, y: 8 }, String.fromCharCode(97 + line));
    shape(board, "text", { x: 8, y: here }, line + 1);
  }
  const stones = shape(board, "g", {});
  const slider = figure.appendChild(document.createElement("input"));
  Object.assign(slider, { type: "range", max: moves.length, value: moves.length, ariaLabel: "Moves shown" });
  slider.oninput = () => {
    stones.replaceChildren();
    moves.slice(0, slider.value).forEach((move, index, shown) => {
      const [x, y] = [at(move.charCodeAt(0) - 97), at(move.slice(1) - 1)];
      const style = (index % 2 ? "white" : "black") + (index === shown.length - 1 ? " last" : "");
      shape(stones, "circle", { class: style, cx: x, cy: y, r: 0.46 * CELL });
      shape(stones, "text", { x, y }, index + 1);
    });
  };
  slider.oninput();
}

addEventListener("toggle", (event) => drawGame(event.target), true);
document.querySelectorAll("details[open]").forEach(drawGame);
`;
