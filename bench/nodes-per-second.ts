import { spawn } from "node:child_process";
import { dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { BENCH_POSITIONS, type BenchPosition } from "../src/engine/bench.ts";
import { parseMoves } from "../src/game/notation.ts";
import { RULE_CODES } from "../src/game/rule.ts";

const MOVE_TIME = 1000;
const ROUNDS = 3;
const SUFFIXES: Readonly<Record<string, number>> = { "": 1, K: 1e3, M: 1e6 };

/** A running bot that reports its own speed in a MESSAGE, as `nps 820000` or `Speed 820K`. */
class Bot {
  private readonly process;
  private readonly lines: AsyncIterator<string>;

  constructor(path: string) {
    this.process = spawn(resolve(path), { cwd: dirname(path), stdio: ["pipe", "pipe", "inherit"] });
    this.lines = createInterface(this.process.stdout)[Symbol.asyncIterator]();
  }

  async speedOn({ rule, size, moves }: BenchPosition): Promise<number> {
    const stones = parseMoves(moves).map(({ x, y }, at, all) => `${x},${y},${((all.length - at) % 2) + 1}`);
    const limits = [`rule ${RULE_CODES[rule]}`, `timeout_turn ${MOVE_TIME}`, "timeout_match 0", "max_memory 200000000"];
    const commands = [`START ${size}`, ...limits.map((limit) => `INFO ${limit}`), "BOARD", ...stones, "DONE"];
    this.process.stdin.write(`${commands.join("\n")}\n`);
    let speed = Number.NaN;
    for (;;) {
      const { value: line, done } = await this.lines.next();
      if (done) throw new Error(`${this.process.spawnfile} exited`);
      const report = /\b(?:nps|Speed) (\d+)([KM]?)/.exec(line);
      if (report) speed = Number(report[1]) * SUFFIXES[report[2]];
      if (/^\d+,\d+/.test(line)) return speed;
    }
  }

  end(): void {
    this.process.stdin.end("END\n");
  }
}

/** The bots take turns on each position, so that noise from the machine falls on both. */
export async function compareSpeeds(ownPath: string, peerPath: string): Promise<void> {
  const [own, peer] = [new Bot(ownPath), new Bot(peerPath)];
  const positions = BENCH_POSITIONS.filter(({ rule }) => !rule.includes("caro"));
  const rows = [];
  for (const position of positions) {
    const row = { position: `${position.rule} ${position.size}`, pentad: 0, peer: 0 };
    for (let round = 0; round < ROUNDS; round++) {
      row.pentad += Math.round((await own.speedOn(position)) / ROUNDS);
      row.peer += Math.round((await peer.speedOn(position)) / ROUNDS);
    }
    rows.push(row);
  }
  own.end();
  peer.end();
  console.table(rows);
  const meanLogRatio = rows.reduce((sum, row) => sum + Math.log(row.pentad / row.peer), 0) / rows.length;
  console.log(`Pentad searches ${Math.exp(meanLogRatio).toFixed(2)} times the peer's nodes a second (geometric mean)`);
}
