// The rest of the tests run on one Node, and V8's flags change from one to the next.
import { expect, it } from "vitest";
import { fetchNode } from "../../scripts/package/runtime.ts";
import { benchSignature } from "../support/signature.ts";

const signatureUnder = (node) => benchSignature([node, "dist/pentad.js"]);

it.each(["24.24.0", "26.15.1"])("searches under Node %s as it does here", { timeout: 300_000 }, (version) => {
  expect(signatureUnder(fetchNode(`${process.platform}-${process.arch}`, version).executable)).toBe(
    signatureUnder(process.execPath),
  );
});
