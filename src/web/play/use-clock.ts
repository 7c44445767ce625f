import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Stored } from "../common/stored.ts";
import type { Seat, Sitting, Standing } from "./sitting.ts";

export interface GameClock {
  /** Milliseconds spent on the act that is due. */
  readonly spent: () => number;
  readonly timeLeft: (seat: Seat) => number;
}

/** It starts with the first act, and stands still while the screen or the page is closed. */
export function useClock(sitting: Sitting, standing: Standing, stored: Stored<Sitting>, onFlag: () => void): GameClock {
  const since = useMemo(() => Date.now(), [sitting]);
  const isRunning = sitting.acts.length > 0 && !standing.isOver;
  const spent = (): number => sitting.thinking + (isRunning ? Math.max(0, Date.now() - since) : 0);
  const timeLeft = (seat: Seat): number => standing.clocks[seat] - (seat === standing.seat ? spent() : 0);

  const isTimed = isRunning && sitting.terms.clock !== undefined;
  useLayoutEffect(() => {
    const timer = isTimed ? setTimeout(onFlag, timeLeft(standing.seat)) : undefined;
    return () => clearTimeout(timer);
  }, [sitting]);

  const keep = useRef<() => void>(null);
  keep.current = () => isTimed && stored.save({ ...sitting, thinking: spent() });
  useLayoutEffect(() => {
    const leave = (): void => keep.current?.();
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, []);
  return { spent, timeLeft };
}
