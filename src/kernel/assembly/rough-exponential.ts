// A float's bits are nearly linear in its logarithm, which is all the precision that odds need here.
import { NAT } from "./codes";

export const FLOAT_ONE = 127 << 23;
export const FLOAT_BITS_PER_UNIT = i32(f64(1 << 23) / (f64(NAT) * Math.LN2));

/** `units` counts `1 / NAT`. @inline */
export function roughExponential(units: i32): f32 {
  return reinterpret<f32>(FLOAT_ONE + units * FLOAT_BITS_PER_UNIT);
}
