// `npm run bench`
import yargs from "yargs";
import { benchKernel } from "./kernel-operations.ts";
import { compareSpeeds } from "./nodes-per-second.ts";

const { peer, bot } = yargs(process.argv.slice(2))
  .scriptName("npm run bench --")
  .usage("Times the kernel's operations, or with --peer compares nodes a second.")
  .options({
    peer: { type: "string", describe: "Path of another bot" },
    bot: { default: "dist/pentad.js", describe: "Path of the Pentad to measure" },
  })
  .strict()
  .version(false)
  .parseSync();

await (peer === undefined ? benchKernel() : compareSpeeds(bot, peer));
