import { brotliDecompressSync } from "node:zlib";
import { readEmbedded } from "./assets.ts";

/** The web board's files by name, from `index.html` on, as the built program carries them. There are no folders. */
export function embeddedPage(): Map<string, Buffer> {
  const texts: Record<string, string> = JSON.parse(brotliDecompressSync(readEmbedded("page")).toString());
  return new Map([
    ...Object.entries(texts).map(([name, text]): [string, Buffer] => [name, Buffer.from(text)]),
    ["kernel.wasm", readEmbedded("kernel")],
    ["pentad.net", readEmbedded("weights")],
  ]);
}
