/** @inline */
export function cellAt(x: i32, y: i32): i32 {
  return (y + 6) * 32 + x;
}
