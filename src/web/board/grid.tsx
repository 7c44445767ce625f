import type { VNode } from "preact";
import type { Size } from "../../game/board.ts";
import type { Point } from "../../game/point.ts";
import { pointName } from "../common/words.ts";

/** The drawing's units from one line to the next. */
export const PITCH = 40;
/** From the outer line to the edge of the wood. */
export const MARGIN = 50;
const LABEL_OFFSET = 33;

function starPoints({ width, height }: Size): Point[] {
  const shorter = Math.min(width, height);
  const inset = shorter >= 13 ? 3 : 2;
  const lines = (side: number): number[] =>
    (side >= 19 && side % 2 === 1 ? [(side - 1) / 2] : []).concat(inset, side - 1 - inset);
  const stars = shorter < 9 ? [] : lines(width).flatMap((x) => lines(height).map((y) => ({ x, y })));
  return width % 2 === 1 && height % 2 === 1 ? [...stars, { x: (width - 1) / 2, y: (height - 1) / 2 }] : stars;
}

/** The lines, star points and coordinates. Those of the point in hand stand out. */
export function Grid({ size, pointed }: { readonly size: Size; readonly pointed: Point | undefined }): VNode {
  const [right, bottom] = [(size.width - 1) * PITCH, (size.height - 1) * PITCH];
  const columns = Array.from({ length: size.width }, (_, x) => x);
  const rows = Array.from({ length: size.height }, (_, y) => y);
  const lines = [...columns.map((x) => `M${x * PITCH} 0V${bottom}`), ...rows.map((y) => `M0 ${y * PITCH}H${right}`)];
  return (
    <g>
      <path class="lines" d={lines.join("")} />
      <rect class="frame" width={right} height={bottom} />
      {starPoints(size).map(({ x, y }, index) => (
        <circle key={index} class="star" cx={x * PITCH} cy={y * PITCH} r={4} />
      ))}
      {[-LABEL_OFFSET, bottom + LABEL_OFFSET].flatMap((edge) =>
        columns.map((x) => (
          <text key={`${x} ${edge}`} class={x === pointed?.x ? "label lit" : "label"} x={x * PITCH} y={edge}>
            {pointName({ x, y: 0 }, size)[0]}
          </text>
        )),
      )}
      {[-LABEL_OFFSET, right + LABEL_OFFSET].flatMap((edge) =>
        rows.map((y) => (
          <text key={`${edge} ${y}`} class={y === pointed?.y ? "label lit" : "label"} x={edge} y={y * PITCH}>
            {pointName({ x: 0, y }, size).slice(1)}
          </text>
        )),
      )}
    </g>
  );
}
