// The rest of the tests run on one Node, and V8's flags change from one to the next.
import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { fetchNode } from "../../scripts/package/runtime.ts";

function signatureUnder(node) {
  const { status, stdout, stderr } = spawnSync(node, ["dist/pentad.js", "bench"], { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout.match(/signature +(\w+)/)[1];
}

it.each(["24.24.0", "26.15.1"])("searches under Node %s as it does here", { timeout: 300_000 }, (version) => {
  expect(signatureUnder(fetchNode(`${process.platform}-${process.arch}`, version).executable)).toBe(
    signatureUnder(process.execPath),
  );
});
