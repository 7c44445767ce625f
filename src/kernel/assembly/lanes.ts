// From the four lanes of a vector to one number.

/** @inline */
export function sumOfFloats(vector: v128): f32 {
  const pairs = f32x4.add(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** @inline */
export function sumOfIntegers(vector: v128): i32 {
  const pairs = i32x4.add(vector, i32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

/** @inline */
export function maxOfIntegers(vector: v128): i32 {
  const pairs = i32x4.max_s(vector, i32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.max_s(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}
