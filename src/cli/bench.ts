import type { CommandModule } from "yargs";
import { loadAssets } from "../host/load-assets.ts";
import { DEFAULT_MEMORY_BYTES, planWithin } from "../host/memory-budget.ts";
import type { BenchProgress } from "../host/messages.ts";
import { SearchThread } from "../host/search-thread.ts";
import type { ProtocolFlags } from "../protocol/flags.ts";
import { formatThought, nodesPerSecond } from "../protocol/report.ts";

function printPosition({ position: { rule, size, moves }, thought }: BenchProgress): void {
  console.log(`${rule} ${size}x${size} ${moves}\n  ${formatThought(thought)}`);
}

export const benchCommand: CommandModule<ProtocolFlags, ProtocolFlags> = {
  command: "bench",
  describe: "Search fixed positions; print nodes, speed and a signature",
  async handler({ weights }): Promise<void> {
    // On a search thread, so that it times the very code that plays.
    const { tableBytes } = planWithin(DEFAULT_MEMORY_BYTES);
    const result = await SearchThread.runAlone(await loadAssets(weights), { kind: "bench" }, tableBytes, printPosition);
    console.log(`\nnodes      ${result.nodes}`);
    console.log(`time       ${Math.round(result.time)} ms`);
    console.log(`nps        ${nodesPerSecond(result)}`);
    console.log(`signature  ${result.signature}`);
  },
};
