import { WEIGHT_BYTES } from "./assembly/network-shape.ts";

// A weights file is this signature, its version as a little-endian uint32, then the weights as the kernel holds them.
const SIGNATURE = new TextEncoder().encode("PENTADNN");
const HEADER_BYTES = SIGNATURE.length + 4;
const VERSION = 1;

export function encodeWeights(weights: Uint8Array): Uint8Array {
  const file = new Uint8Array(HEADER_BYTES + weights.length);
  file.set(SIGNATURE);
  new DataView(file.buffer).setUint32(SIGNATURE.length, VERSION, true);
  file.set(weights, HEADER_BYTES);
  return file;
}

/** Throws, naming the cause, unless `file` is a whole weights file of a known version. */
export function decodeWeights(file: Uint8Array): Uint8Array {
  if (file.length < HEADER_BYTES || SIGNATURE.some((byte, at) => file[at] !== byte)) {
    throw new Error("not a Pentad weights file");
  }
  const version = new DataView(file.buffer, file.byteOffset).getUint32(SIGNATURE.length, true);
  if (version !== VERSION) throw new Error(`the weights file has version ${version}; this Pentad reads ${VERSION}`);
  const expected = HEADER_BYTES + WEIGHT_BYTES;
  if (file.length !== expected) throw new Error(`the weights file is damaged: ${file.length} bytes, not ${expected}`);
  return file.subarray(HEADER_BYTES);
}
