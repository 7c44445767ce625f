import { readFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";

const COMMON = {
  bundle: true,
  write: false,
  metafile: true,
  platform: "node",
  target: "node20",
  format: "iife",
  // This is what inlines the search's constants.
  minifySyntax: true,
  minifyWhitespace: true,
  legalComments: "none",
} as const satisfies BuildOptions;

/**
 * Node reads the file as an ES module inside this package, and as CommonJS in a binary or when it is copied elsewhere.
 * This wrapper gives it `require` either way.
 */
const HEADER = `#!/usr/bin/env node
"use strict";
(start => typeof require === "function"
  ? start(require)
  : import("node:module").then(({ createRequire }) => start(createRequire(process.execPath))))(require => {`;
const FOOTER = "});";

export interface Bundle {
  readonly code: string;
  /** The source files that went into it. */
  readonly inputs: readonly string[];
}

/** The whole program as one script, with the worker, the kernel and the weights inside. */
export async function bundleProgram(): Promise<Bundle> {
  const worker = await build({ ...COMMON, entryPoints: ["src/host/worker.ts"], banner: { js: '"use strict";' } });
  const base64Of = (path: string): string => JSON.stringify(readFileSync(path, "base64"));
  const program = await build({
    ...COMMON,
    entryPoints: ["src/main.ts"],
    banner: { js: HEADER },
    footer: { js: FOOTER },
    define: {
      EMBEDDED_WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
      EMBEDDED_KERNEL_BASE64: base64Of("build/kernel.wasm"),
      EMBEDDED_WEIGHTS_BASE64: base64Of("weights/pentad.net"),
      // yargs only needs some absolute URL to start from, and this one is valid on Windows too.
      "import.meta.url": JSON.stringify("file:///C:/pentad/pentad.js"),
    },
  });
  const inputs = [worker, program].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return { code: program.outputFiles[0].text, inputs };
}
