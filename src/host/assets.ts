/** What a search thread is made from. */
export interface Assets {
  /** `worker.ts`, bundled to one script. */
  readonly workerSource: string;
  readonly kernel: Uint8Array<ArrayBuffer>;
  readonly weights: Uint8Array;
}

export type AssetName = keyof Assets | "commandLine" | "page";

/** scripts/bundle.ts supplies this: it reads from the script itself, or from the binary around it. */
declare const READ_EMBEDDED: (name: AssetName) => Buffer;

export function readEmbedded(name: AssetName): Buffer {
  return READ_EMBEDDED(name);
}

/** The assets inside the built program. */
export function embeddedAssets(): Assets {
  return {
    workerSource: readEmbedded("workerSource").toString(),
    kernel: new Uint8Array(readEmbedded("kernel")),
    weights: shared(readEmbedded("weights")),
  };
}

/** A copy that threads are handed without further copies. */
export function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}
