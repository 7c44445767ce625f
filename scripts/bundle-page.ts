import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "./package/licences.ts";

const STATIC_FOLDER = "src/web/static";

export interface Page {
  /** Every file by name, but for the kernel and the weights. */
  readonly texts: Readonly<Record<string, string>>;
  /** The source files that went into it. */
  readonly inputs: readonly string[];
}

export async function bundlePage(): Promise<Page> {
  const { outputFiles, metafile } = await build({
    entryPoints: [
      { in: "src/web/main.tsx", out: "page" },
      { in: "src/web/engine/worker.ts", out: "engine" },
      { in: "src/web/styles/page.css", out: "page" },
    ],
    outdir: "dist/web",
    write: false,
    bundle: true,
    metafile: true,
    minify: true,
    charset: "utf8",
    legalComments: "none",
    // The first with `light-dark()`.
    target: ["chrome123", "firefox120", "safari17.5"],
    external: ["*.svg"],
  });
  const inputs = Object.keys(metafile.inputs);
  const texts = Object.fromEntries([
    ...readdirSync(STATIC_FOLDER).map((name) => [name, readFileSync(join(STATIC_FOLDER, name), "utf8")]),
    ...outputFiles.map(({ path, text }) => [basename(path), text]),
    ["licences.txt", `${readFileSync("LICENSE", "utf8")}\n${licencesOf(inputs)}`],
  ]);
  return { texts, inputs };
}
