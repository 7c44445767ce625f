import { existsSync } from "node:fs";

export default function requireBinaries(): void {
  const missing = ["", ".exe", ".zip"].map((ending) => `dist/pbrain-pentad${ending}`).find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} is missing: run "npm run package" first`);
}
