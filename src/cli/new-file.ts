import { accessSync, constants, existsSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** Throws unless the file can be made: better found out before long work than after it. */
export function checkNewFile(path: string): void {
  if (existsSync(path)) throw new Error(`${path} exists already, so nothing was written`);
  try {
    accessSync(`${dirname(resolve(path))}/.`, constants.W_OK);
  } catch (error) {
    throw new Error(`cannot write ${path}: its folder is missing or read-only`, { cause: error });
  }
}
