import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { LIBRARY_EXAMPLES } from "../support/doc-examples.ts";
import { launch } from "../support/launch.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const SOURCES = ["LICENSE", "package.json", "tsconfig.json", "src", "scripts", "weights"];

it("installs from its tarball, with its commands, and types that fit the manual's examples and nothing else", {
  timeout: 600_000,
}, async () => {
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

  const pentad = join(cwd, "node_modules/.bin/pentad");
  expect(await launch([join(cwd, "node_modules/.bin/pbrain-pentad")], { cwd }).ask("START 15")).toBe("OK");
  const match = node(pentad, "match", "--games", "1", "--nodes", "200", "--json");
  expect(JSON.parse(match.stdout)).toMatchObject({ games: 1 });
  const server = launch([pentad, "serve", "--port", "0", "--store", "store"], { cwd });
  const page = await fetch((await server.nextLine()).match(/http\S+/)[0]);
  expect(await page.text()).toContain("page.js");
  expect(readFileSync(join(cwd, "node_modules/pentad/dist/LICENSE-libraries.txt"), "utf8")).toMatch(/^yargs \d/m);
});

// With a stand-in for the build, which would fetch every tool again.
it("is built by an install from a git URL, and not by an install in its own checkout", () => {
  const [source, cwd] = [temporaryFolder(), temporaryFolder()];
  const { prepare } = JSON.parse(readFileSync("package.json", "utf8")).scripts;
  const scripts = { prepare, prepack: "echo > built" };
  writeFileSync(
    join(source, "package.json"),
    JSON.stringify({ name: "pentad", version: "1.0.0", type: "module", scripts }),
  );
  cpSync("scripts/prepare.js", join(source, "scripts/prepare.js"));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=", ...args], { cwd: source, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message", "test");
  const install = (folder, ...args) =>
    execFileSync("npm", ["install", "--offline", "--no-audit", ...args], { cwd: folder, stdio: "pipe" });

  install(source);
  expect(existsSync(join(source, "built"))).toBe(false);
  writeFileSync(join(cwd, "package.json"), "{}");
  install(cwd, `git+${pathToFileURL(source)}`);
  expect(existsSync(join(cwd, "node_modules/pentad/built"))).toBe(true);
});
