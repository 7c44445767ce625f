import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { checkRecordLength } from "../records/limits.ts";
import { inFile } from "../records/record-error.ts";

const STDIN = 0;
const CHUNK_BYTES = 256 * 1024;
const RETRY_MS = 5;

const FILE_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** The name that messages give a path. */
export function nameOfInput(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** The bytes of a file, or of standard input for `-`. It stops at the size limit, even on a pipe that never ends. */
export function readRecordFile(path: string): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = path === "-" ? STDIN : openSync(path, "r");
    return inFile(nameOfInput(path), () => readWithinLimit(descriptor as number));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new Error(`cannot read ${nameOfInput(path)}: ${FILE_PROBLEMS[code] ?? message}`, { cause: error });
  } finally {
    if (descriptor !== undefined && descriptor !== STDIN) closeSync(descriptor);
  }
}

function readWithinLimit(descriptor: number): Uint8Array {
  checkRecordLength(fstatSync(descriptor).size);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  let total = 0;
  for (let length = readChunk(descriptor, buffer); length > 0; length = readChunk(descriptor, buffer)) {
    total += length;
    checkRecordLength(total);
    chunks.push(Buffer.from(buffer.subarray(0, length)));
  }
  return Buffer.concat(chunks);
}

function readChunk(descriptor: number, buffer: Buffer): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Windows reports the end of a pipe as an error.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)), 0, 0, RETRY_MS);
    }
  }
}
