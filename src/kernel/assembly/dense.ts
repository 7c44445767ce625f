// Float32 arithmetic on vectors of 32, the width of every layer of the head.

/** @inline */
export function addScaled(sum: v128, vector: v128, scale: v128): v128 {
  return f32x4.add(sum, f32x4.mul(vector, scale));
}

/** @inline */
export function sumOfLanes(vector: v128): f32 {
  const pairs = f32x4.add(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function dot(a: i32, b: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < 128; at += 16) sum = addScaled(sum, v128.load(a + at), v128.load(b + at));
  return sumOfLanes(sum);
}

/** `output = bias + input * weights`, with a row of weights for each input and the bias after the last row. */
export function dense(input: i32, weights: i32, output: i32): void {
  let sum0 = v128.load(weights, 4096);
  let sum1 = v128.load(weights, 4112);
  let sum2 = v128.load(weights, 4128);
  let sum3 = v128.load(weights, 4144);
  let sum4 = v128.load(weights, 4160);
  let sum5 = v128.load(weights, 4176);
  let sum6 = v128.load(weights, 4192);
  let sum7 = v128.load(weights, 4208);
  for (let at = input, row = weights; at < input + 128; at += 4, row += 128) {
    const scale = v128.load32_splat(at);
    sum0 = addScaled(sum0, v128.load(row), scale);
    sum1 = addScaled(sum1, v128.load(row, 16), scale);
    sum2 = addScaled(sum2, v128.load(row, 32), scale);
    sum3 = addScaled(sum3, v128.load(row, 48), scale);
    sum4 = addScaled(sum4, v128.load(row, 64), scale);
    sum5 = addScaled(sum5, v128.load(row, 80), scale);
    sum6 = addScaled(sum6, v128.load(row, 96), scale);
    sum7 = addScaled(sum7, v128.load(row, 112), scale);
  }
  v128.store(output, sum0);
  v128.store(output, sum1, 16);
  v128.store(output, sum2, 32);
  v128.store(output, sum3, 48);
  v128.store(output, sum4, 64);
  v128.store(output, sum5, 80);
  v128.store(output, sum6, 96);
  v128.store(output, sum7, 112);
}

export function rectify(vector: i32): void {
  for (let at = vector; at < vector + 128; at += 16) v128.store(at, f32x4.pmax(v128.load(at), f32x4.splat(0)));
}
