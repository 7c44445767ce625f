import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { runMatch } from "../../src/match/run-match.ts";
import { mock } from "../../src/match/testing/mocks.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

it("draws a game's board in a browser, and shows an engine's name as text", async () => {
  const out = temporaryFolder();
  const engines = [{ command: mock("name=<svg onload=document.body.remove()>") }, { command: mock() }];
  await runMatch({ engines, games: 2, openings: ["h8i9"], drawAfter: 5, turnTime: 30, out });

  const flags = [
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    `--user-data-dir=${join(out, "profile")}`,
  ];
  const page = pathToFileURL(join(out, "report.html")).href;
  const { error, stdout } = spawnSync("chromium", [...flags, "--dump-dom", page], { encoding: "utf8" });
  if (error) throw new Error("this needs Chromium: install the package chromium", { cause: error });
  expect(stdout).toContain("<h1>&lt;svg onload=document.body.remove()&gt; against Mock</h1>");
  const stones = Array.from(stdout.matchAll(/<circle class="(black|white)[^"]*" cx="(\d+)" cy="(\d+)"/g), (found) =>
    found.slice(1).join(),
  );
  expect(stones).toEqual(["black,165,165", "white,185,185", "black,25,25", "white,45,25", "black,65,25"]);
});
