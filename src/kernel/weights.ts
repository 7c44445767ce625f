// A weights file is a signature, little-endian uint32s for its version and its shape, then the kernel's int16 weights.
import { checkVersion } from "../storage/version.ts";
import { layoutOf, type NetworkShape, SHAPE, tensorsOf } from "./network-shape.ts";

export interface Network {
  readonly shape: NetworkShape;
  /** The bytes of its int16 weights. */
  readonly weights: Uint8Array;
}

const SIGNATURE = new TextEncoder().encode("PENTADNN");
const VERSION = 4;
const DIMENSIONS = ["channels", "convolved", "wide", "narrow", "regional", "lookahead"] as const;
const SHAPE_AT = SIGNATURE.length + 4;
const HEADER_BYTES = SHAPE_AT + 4 * DIMENSIONS.length;
/** By version: how many dimensions a file states. The rest are those of version 1, which had one shape. */
const STATED_DIMENSIONS: Readonly<Record<number, number>> = { 1: 0, 2: 4, 3: 5, 4: 6 };
const VERSION_1_SHAPE: NetworkShape = { channels: 16, convolved: 16, wide: 64, narrow: 32, regional: 0, lookahead: 0 };

export function encodeWeights({ shape, weights }: Network): Uint8Array {
  const file = new Uint8Array(HEADER_BYTES + weights.length);
  const header = new DataView(file.buffer);
  file.set(SIGNATURE);
  header.setUint32(SIGNATURE.length, VERSION, true);
  for (const [at, name] of DIMENSIONS.entries()) header.setUint32(SHAPE_AT + 4 * at, shape[name], true);
  file.set(weights, HEADER_BYTES);
  return file;
}

/** Throws, naming the cause, unless `file` is a whole weights file of a known version. */
export function decodeWeights(file: Uint8Array): Network {
  if (file.length < HEADER_BYTES || SIGNATURE.some((byte, at) => file[at] !== byte)) {
    throw new Error("not a Pentad weights file");
  }
  const header = new DataView(file.buffer, file.byteOffset);
  const version = checkVersion(header.getUint32(SIGNATURE.length, true), VERSION, "the weights file");
  const stated = DIMENSIONS.slice(0, STATED_DIMENSIONS[version]);
  const shape = { ...VERSION_1_SHAPE };
  for (const [at, name] of stated.entries()) shape[name] = header.getUint32(SHAPE_AT + 4 * at, true);
  const start = SHAPE_AT + 4 * stated.length;
  const expected = start + 2 * layoutOf(shape).WEIGHT_COUNT;
  if (file.length !== expected) throw new Error(`the weights file is damaged: ${file.length} bytes, not ${expected}`);
  return { shape, weights: file.subarray(start) };
}

/** The same network in a larger shape. What is added is zero, so every value stays the same. */
export function widen({ shape, weights }: Network, larger: NetworkShape = SHAPE): Uint8Array {
  if (DIMENSIONS.every((name) => shape[name] === larger[name])) return weights;
  // The plain tap reads the channels just past the convolved ones, so it cannot follow them when those grow.
  const movesPlainTap = shape.channels > shape.convolved && shape.convolved !== larger.convolved;
  if (movesPlainTap || DIMENSIONS.some((name) => shape[name] > larger[name])) {
    throw new Error(
      `its network has ${describeShape(shape)}, which does not fit this Pentad's ${describeShape(larger)}`,
    );
  }
  const source = new Int16Array(Uint8Array.from(weights).buffer);
  const target = new Int16Array(layoutOf(larger).WEIGHT_COUNT);
  const targets = tensorsOf(larger);
  for (const [index, from] of tensorsOf(shape).entries()) {
    const to = targets[index];
    const columns = placesWithin(to.columns, from.columns);
    for (const [row, newRow] of placesWithin(to.rows, from.rows).entries()) {
      for (let at = 0; at < columns.length; at++)
        target[to.placeOf(newRow, columns[at])] = source[from.placeOf(row, at)];
    }
  }
  return new Uint8Array(target.buffer);
}

export function describeShape({ channels, convolved, wide, narrow, regional, lookahead }: NetworkShape): string {
  const units = `${regional} regional and ${lookahead} look-ahead units`;
  return `${channels} channels (${convolved} convolved), ${units}, and layers of ${wide} and ${narrow}`;
}

/** Where the members of shorter runs lie once each run is lengthened. */
export function placesWithin(runs: readonly number[], shorter: readonly number[]): number[] {
  let start = 0;
  return shorter.flatMap((length, run) => {
    const places = Array.from({ length }, (_, at) => start + at);
    start += runs[run];
    return places;
  });
}
