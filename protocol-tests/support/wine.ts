import { type SpawnOptionsWithoutStdio, spawnSync } from "node:child_process";
import { tmpdir, userInfo } from "node:os";
import { resolve } from "node:path";

export const PENTAD_UNDER_WINE: readonly string[] = ["wine", resolve("dist/pbrain-pentad.exe")];

/** A Windows of its own. It holds a link to the root folder, which tools would follow if it were in the checkout. */
const PREFIX = resolve(tmpdir(), `pentad-wine-${userInfo().uid}`);

/** The overrides keep Wine from offering to download .NET and a browser. */
export const WINE_OPTIONS = {
  env: { ...process.env, WINEPREFIX: PREFIX, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" },
} satisfies SpawnOptionsWithoutStdio;

export function prepareWine(): void {
  // Wine poses as Windows 7 at first, which Node refuses.
  const { error, status } = spawnSync("wine", ["winecfg", "-v", "win10"], { ...WINE_OPTIONS, stdio: "ignore" });
  if (error || status !== 0) throw new Error("this needs Wine: install the packages wine and wine64", { cause: error });
}
