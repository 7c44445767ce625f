// The binaries have V8 make AVX2 of the kernel's SIMD, and the script does not.
import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { PENTAD } from "../support/bot.ts";
import { runToFiles } from "../support/run-to-files.ts";
import { benchSignature } from "../support/signature.ts";
import { PENTAD_UNDER_WINE, prepareWine, WINE_OPTIONS } from "../support/wine.ts";

beforeAll(prepareWine);

it("searches as the script does: on Linux, with the bounds checks of ulimit -v, and on Windows", () => {
  const signature = benchSignature([process.execPath, "dist/pentad.js"]);
  expect({
    linux: benchSignature(PENTAD),
    cramped: benchSignature(["sh", "-c", 'ulimit -v 8000000; exec "$@"', "sh", ...PENTAD]),
    windows: benchSignature(PENTAD_UNDER_WINE, WINE_OPTIONS),
  }).toEqual({ linux: signature, cramped: signature, windows: signature });
});

const hasAvx2 = /\bavx2\b/.test(readFileSync("/proc/cpuinfo", "utf8"));

// A small change to a loop can make V8 give up on it, which costs only speed.
it.runIf(hasAvx2)("compiles the first layer, the convolution and the pooling to AVX2", () => {
  const { stdout } = runToFiles([...PENTAD, "--node-options=--print-wasm-code", "bench"]);
  expect(stdout.match(/\w+(?= ymm)/g)).toEqual(expect.arrayContaining(["vpminsw", "vpmullw", "vpsrlw", "vpmovzxwd"]));
});
