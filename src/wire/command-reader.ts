import { MAX_SIDE } from "../game/board.ts";
import { type Command, type OwnedStone, parseCommandLine, parseStone } from "./commands.ts";
import { LineSplitter, MAX_LINE_BYTES, OVERLONG, type SplitLine } from "./line-splitter.ts";
import { quote } from "./text.ts";

interface Block {
  readonly kind: "board" | "yxboard";
  readonly stones: OwnedStone[];
  /** The first thing wrong with it. It is reported at DONE, so that a bad block gets one reply. */
  fault?: string;
}

/** Turns a manager's bytes into commands. A block from BOARD to DONE is one command. */
export class CommandReader {
  private readonly splitter = new LineSplitter();
  private block: Block | undefined;

  push(chunk: Uint8Array): Command[] {
    return this.splitter.push(chunk).flatMap((line) => this.read(line));
  }

  /** What is left when input closes. */
  flush(): Command[] {
    return [...this.splitter.flush().flatMap((line) => this.read(line)), ...this.abandonBlock()];
  }

  private read(line: SplitLine): Command[] {
    if (line === OVERLONG) return this.refuse(`a line is over ${MAX_LINE_BYTES / 1024} KiB long`);
    const parsed = parseCommandLine(line);
    switch (parsed.kind) {
      case "open": {
        const abandoned = this.abandonBlock();
        this.block = { kind: parsed.block, stones: [] };
        if (parsed.rest !== "") this.addStone(this.block, parsed.rest);
        return abandoned;
      }
      case "done":
        return [this.closeBlock()];
      case "info":
        return [parsed];
      case "malformed":
        return this.refuse(parsed.cause);
      case "unknown":
        if (!this.block) return [parsed];
        this.addStone(this.block, line);
        return [];
      default:
        // A lost DONE must not make the brain deaf, least of all to END.
        return [...this.abandonBlock(), parsed];
    }
  }

  private addStone(block: Block, line: string): void {
    const stone = parseStone(line);
    if (!stone) block.fault ??= `a stone is x,y,field with field 1, 2 or 3, not ${quote(line)}`;
    else if (block.stones.length === MAX_SIDE ** 2) block.fault ??= "there are more stones than any board holds";
    else block.stones.push(stone);
  }

  private refuse(cause: string): Command[] {
    if (!this.block) return [{ kind: "malformed", cause }];
    this.block.fault ??= cause;
    return [];
  }

  private closeBlock(): Command {
    const { block } = this;
    this.block = undefined;
    if (!block) return { kind: "malformed", cause: "DONE came without BOARD" };
    return block.fault ? { kind: "malformed", cause: block.fault } : { kind: block.kind, stones: block.stones };
  }

  private abandonBlock(): Command[] {
    if (!this.block) return [];
    this.block.fault ??= `${this.block.kind.toUpperCase()} was not closed by DONE`;
    return [this.closeBlock()];
  }
}
