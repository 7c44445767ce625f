// What scripts/build-wasm.ts supplies to the compiler.

/** Only as `for (const i of unrolled(N))`, with a number or a constant of this file. The body is written out N times. */
declare function unrolled(count: i32): i32[];
/** Only as `const name = registers(N)`: N vectors of zeros, indexed by an unrolled loop's variable. */
declare function registers(count: i32): v128[];

// The layout of `../network-shape.ts`.
declare const CHANNELS: i32;
declare const CONVOLVED: i32;
declare const WIDE: i32;
declare const NARROW: i32;
declare const REGIONAL: i32;
declare const LOOKAHEAD: i32;
declare const TAPS: i32;
/** The sums of both layers and the second's highest values; the regional layer's sums and highest; the look-ahead's highest. */
declare const HEAD_INPUTS: i32;
/** Those, then the narrow layer. */
declare const OUTPUT_INPUTS: i32;
/** Of the layer that chooses the weights with which the policy reads both layers at a point. */
declare const READER_BLOCKS: i32;
/** Channels in vectors of eight int16, and of four float32. */
declare const CHANNEL_OCTETS: i32;
declare const CONVOLVED_OCTETS: i32;
declare const LOOKAHEAD_OCTETS: i32;
declare const CHANNEL_QUADS: i32;
declare const CONVOLVED_QUADS: i32;
/** In pairs of int16 vectors, which is what AVX2 takes at once. */
declare const CHANNEL_PAIRS: i32;
declare const CONVOLVED_PAIRS: i32;
declare const LOOKAHEAD_PAIRS: i32;
/** These count weights from the first. */
declare const CONVOLUTION: i32;
declare const CONVOLUTION_BIASES: i32;
declare const LOOKAHEAD_LAYER: i32;
declare const FIRST_HEAD: i32;
declare const WEIGHT_COUNT: i32;
/** These count from the start of a head, where the wide layer lies. */
declare const NARROW_LAYER: i32;
declare const POLICY_LAYER: i32;
declare const REGIONAL_LAYER: i32;
declare const OUTPUT_WEIGHTS: i32;
declare const OUTPUT_BIASES: i32;
declare const HEAD_SIZE: i32;
