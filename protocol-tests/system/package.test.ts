import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { LIBRARY_EXAMPLES } from "../support/doc-examples.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const SOURCES = ["LICENSE", "package.json", "tsconfig.json", "src", "scripts", "weights"];

it("installs from its tarball, with types that fit the manual's examples and nothing else", {
  timeout: 600_000,
}, () => {
  const cwd = temporaryFolder();
  // From a copy, since packing rebuilds files that other tests are reading.
  const source = temporaryFolder();
  for (const name of SOURCES) cpSync(name, join(source, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(source, "node_modules"));
  execFileSync("npm", ["pack", "--pack-destination", cwd], { cwd: source, stdio: "pipe" });
  const [tarball] = readdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  execFileSync("npm", ["install", "--offline", "--no-audit", `./${tarball}`], { cwd, stdio: "pipe" });
  const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });

  for (const [index, { code, output }] of LIBRARY_EXAMPLES.entries()) {
    for (const extension of ["js", "ts"]) writeFileSync(join(cwd, `${index}.${extension}`), code);
    expect(node(`${index}.js`)).toMatchObject({ status: 0, stdout: output, stderr: "" });
  }
  writeFileSync(
    join(cwd, "wrong.ts"),
    'import { Engine } from "pentad";\n// @ts-expect-error\nnew Engine({ threads: "2" });',
  );
  const sources = readdirSync(cwd).filter((name) => name.endsWith(".ts"));
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  expect(node(resolve("node_modules/typescript/bin/tsc"), ...flags, ...sources)).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect(node("node_modules/.bin/pentad", "solve", "h8", "--json").stdout).toBe('{"verdict":"none","line":""}\n');
});
