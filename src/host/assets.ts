/** What a search thread is made from. */
export interface Assets {
  /** `worker.ts`, bundled to one script. */
  readonly workerSource: string;
  readonly kernel: Uint8Array<ArrayBuffer>;
  readonly weights: Uint8Array;
}

// scripts/bundle.ts writes these into the bundle.
declare const EMBEDDED_WORKER_SOURCE: string;
declare const EMBEDDED_KERNEL_BASE64: string;
declare const EMBEDDED_WEIGHTS_BASE64: string;

/** The assets inside the built program. */
export function embeddedAssets(): Assets {
  return {
    workerSource: EMBEDDED_WORKER_SOURCE,
    kernel: Buffer.from(EMBEDDED_KERNEL_BASE64, "base64"),
    weights: Buffer.from(EMBEDDED_WEIGHTS_BASE64, "base64"),
  };
}
