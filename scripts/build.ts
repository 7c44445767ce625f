import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { bundleLibrary, bundleProgram } from "./bundle.ts";
import { licencesOf } from "./package/licences.ts";

const { code, inputs } = await bundleProgram("script");
mkdirSync("dist", { recursive: true });
// A match may be launching the old file at this moment.
writeFileSync("dist/pentad.js.new", code, { mode: 0o755 });
renameSync("dist/pentad.js.new", "dist/pentad.js");
writeFileSync("dist/index.js", await bundleLibrary());
writeFileSync("dist/LICENSE-libraries.txt", licencesOf(inputs));
