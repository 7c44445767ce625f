import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Colour, centreOf, isOnBoard, type Size } from "../../game/board.ts";
import { formatPoint } from "../../game/notation.ts";
import { type Point, samePoint, step } from "../../game/point.ts";
import { preferences } from "../common/preferences.ts";
import { common, pointName, sizeName } from "../common/words.ts";
import { Grid, MARGIN, PITCH } from "./grid.tsx";

export interface ShownStone {
  readonly point: Point;
  readonly colour: Colour;
  readonly number?: number;
}

export interface BoardProps {
  readonly size: Size;
  readonly stones: readonly ShownStone[];
  readonly last?: Point;
  readonly winningRow?: readonly Point[];
  readonly foul?: Point;
  readonly forbidden?: readonly Point[];
  /** The stone in the user's hand. */
  readonly inHand?: Colour;
  /** Called for an empty point, or with `anyPoint` for any. Without it the board is only to look at. */
  readonly onPlay?: (point: Point) => void;
  readonly anyPoint?: boolean;
  /** The screen has a use for the arrow keys, so the board takes them only when it was reached by keyboard. */
  readonly sharesArrows?: boolean;
  /** Marks to draw on top, each inside an `At`. */
  readonly children?: ComponentChildren;
}

export const STONE_RADIUS = 18.6;

const ARROWS: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface AtProps {
  readonly point: Point;
  readonly look: string;
  readonly children: ComponentChildren;
}

export function At({ point, look, children }: AtProps): VNode {
  return (
    <g class={look} data-point={formatPoint(point)} transform={`translate(${point.x * PITCH} ${point.y * PITCH})`}>
      {children}
    </g>
  );
}

/** A stone that has not been played. */
export function Ghost({ point, colour, number }: ShownStone): VNode {
  return (
    <At point={point} look={`ghost ${colour}`}>
      <circle class="face" r={STONE_RADIUS} />
      {number && <text>{number}</text>}
    </At>
  );
}

/** The point in hand, and what chose it. */
interface Cursor {
  readonly point: Point;
  readonly by: "mouse" | "touch" | "keyboard";
}

export function BoardView(props: BoardProps): VNode {
  const { size, stones, last, winningRow, foul, forbidden = [], inHand, onPlay, anyPoint, children } = props;
  const [chosen, setCursor] = useState<Cursor>();
  const drawing = useRef<SVGSVGElement>(null);
  const isTouch = useRef(false);
  const cursor = chosen && isOnBoard(size, chosen.point) ? chosen : undefined;
  const words = common();
  // A first tap was meant for the position that it was made in.
  useEffect(() => setCursor((old) => (old?.by === "touch" ? undefined : old)), [stones.length]);

  const stoneAt = (point: Point): ShownStone | undefined => stones.find((stone) => samePoint(stone.point, point));
  const isPlayable = (point: Point): boolean => onPlay !== undefined && (anyPoint === true || !stoneAt(point));

  function pointUnder({ clientX, clientY }: MouseEvent): Point | undefined {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.current?.getScreenCTM()?.inverse());
    const point = { x: Math.floor(x / PITCH + 0.5), y: Math.floor(y / PITCH + 0.5) };
    return isOnBoard(size, point) ? point : undefined;
  }

  function hover(event: PointerEvent): void {
    if (event.pointerType === "touch") return;
    const point = pointUnder(event);
    if (!(point && cursor && samePoint(point, cursor.point))) setCursor(point && { point, by: "mouse" });
  }

  function click(event: MouseEvent): void {
    const point = pointUnder(event);
    if (!point || !isPlayable(point)) return;
    // A finger is wider than a point, so its first tap only aims.
    const isAimed = cursor?.by === "touch" && samePoint(cursor.point, point);
    if (isTouch.current && preferences().confirmTaps && !isAimed) setCursor({ point, by: "touch" });
    else onPlay?.(point);
  }

  function press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow && (cursor?.by === "keyboard" || !props.sharesArrows)) {
      const next = cursor ? step(cursor.point, arrow, 1) : (last ?? centreOf(size));
      if (isOnBoard(size, next)) setCursor({ point: next, by: "keyboard" });
    } else if (event.key === "Enter" || event.key === " ") {
      if (!cursor) setCursor({ point: last ?? centreOf(size), by: "keyboard" });
      else if (isPlayable(cursor.point)) onPlay?.(cursor.point);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function describe(point: Point): string {
    const stone = stoneAt(point);
    const vacancy = forbidden.some((each) => samePoint(each, point)) ? words.forbidden : words.empty;
    return `${pointName(point, size)}, ${stone ? words.colours[stone.colour] : vacancy}`;
  }

  const [width, height] = [size.width, size.height].map((side) => (side - 1) * PITCH + 2 * MARGIN);
  return (
    <div
      class={onPlay ? "board playable" : "board"}
      style={{ "--shape": width / height }}
      role="application"
      aria-label={words.board(sizeName(size))}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the board takes keys of its own
      tabIndex={0}
      onPointerDown={(event) => {
        isTouch.current = event.pointerType === "touch";
      }}
      onPointerMove={hover}
      onPointerLeave={() => setCursor((old) => (old?.by === "mouse" ? undefined : old))}
      onClick={click}
      onKeyDown={press}
      onFocus={({ currentTarget }) => {
        if (currentTarget.matches(":focus-visible")) setCursor({ point: last ?? centreOf(size), by: "keyboard" });
      }}
      onBlur={() => setCursor(undefined)}
    >
      <svg ref={drawing} viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`} aria-hidden="true">
        <Paints />
        <Grid size={size} pointed={cursor?.point} />
        {stones.map(({ point }) => (
          <circle
            key={formatPoint(point)}
            class="shadow"
            cx={point.x * PITCH + 1.5}
            cy={point.y * PITCH + 2.5}
            r={21}
          />
        ))}
        {stones.map(({ point, colour, number }) => {
          const isLast = last !== undefined && samePoint(point, last);
          return (
            <At key={formatPoint(point)} point={point} look={`stone ${colour}${isLast ? " last" : ""}`}>
              <circle class="face" r={STONE_RADIUS} />
              {number ? <text>{number}</text> : isLast && <circle class="dot" r={5} />}
            </At>
          );
        })}
        {winningRow?.map((point) => (
          <At key={formatPoint(point)} point={point} look="winning">
            <circle r={STONE_RADIUS} />
          </At>
        ))}
        {forbidden.map((point) => (
          <At key={formatPoint(point)} point={point} look="forbidden">
            <path d="M-7-7 7 7M7-7-7 7" />
          </At>
        ))}
        {foul && (
          <At point={foul} look="foul">
            <circle r={STONE_RADIUS} />
            <path d="M-13-13 13 13" />
          </At>
        )}
        {children}
        {cursor && onPlay && inHand && !stoneAt(cursor.point) && <Ghost point={cursor.point} colour={inHand} />}
        {cursor && cursor.by !== "mouse" && (
          <At point={cursor.point} look="cursor">
            <path d="M-20-9v-11h11M20-9v-11h-11M-20 9v11h11M20 9v11h-11" />
          </At>
        )}
      </svg>
      <span class="spoken" aria-live="polite">
        {cursor?.by === "keyboard" && describe(cursor.point)}
      </span>
      <span class="spoken" aria-live="polite">
        {last && describe(last)}
      </span>
    </div>
  );
}

function Paints(): VNode {
  return (
    <defs>
      <radialGradient id="black-stone" cx="0.36" cy="0.3" r="0.72">
        <stop offset="0" stop-color="#63666c" />
        <stop offset="0.45" stop-color="#24252a" />
        <stop offset="1" stop-color="#08080a" />
      </radialGradient>
      <radialGradient id="white-stone" cx="0.38" cy="0.32" r="0.78">
        <stop offset="0" stop-color="#fff" />
        <stop offset="0.55" stop-color="#f3f1ea" />
        <stop offset="1" stop-color="#c4c0b4" />
      </radialGradient>
      <radialGradient id="stone-shadow">
        <stop offset="0.72" stop-color="#2b1600" stop-opacity="0.55" />
        <stop offset="1" stop-color="#2b1600" stop-opacity="0" />
      </radialGradient>
    </defs>
  );
}
