import { fstatSync, read, writeSync } from "node:fs";
import { type OnReadOpts, Socket, type SocketConstructorOpts } from "node:net";

const STDIN = 0;
const STDOUT = 1;
const CHUNK_BYTES = 64 * 1024;
const RETRY_MS = 2;

export interface InputListener {
  /** The chunk is only lent. A returned promise holds back the next one. */
  receive(chunk: Uint8Array): Promise<void> | undefined;
  closeInput(): void;
  /** Whether the last command has been read, though perhaps not yet carried out. */
  readonly hasReadEnd: boolean;
}

export function inputIsTerminal(): boolean {
  try {
    // The first test spares a pipe the cost of a stream that it will not use.
    return fstatSync(STDIN).isCharacterDevice() && process.stdin.isTTY === true;
  } catch {
    return false;
  }
}

/** Reads standard input to its end without ever blocking this thread. */
export function readInput(listener: InputListener): void {
  if (inputIsTerminal()) {
    void readTerminal(listener);
    return;
  }
  try {
    readPipe(listener);
  } catch {
    // A file, or a Unix pipe under Wine, cannot be opened as a socket.
    readDescriptor(listener, new Uint8Array(CHUNK_BYTES));
  }
}

async function readTerminal(listener: InputListener): Promise<void> {
  try {
    for await (const chunk of process.stdin) await listener.receive(chunk);
  } finally {
    listener.closeInput();
  }
}

/** Unlike `process.stdin` this reuses one buffer, so a flood of input costs no memory. */
function readPipe(listener: InputListener): void {
  const buffer = new Uint8Array(CHUNK_BYTES);
  const callback = (length: number): boolean => {
    const pause = listener.receive(buffer.subarray(0, length));
    void pause?.then(() => socket.resume());
    return pause === undefined;
  };
  const options: SocketConstructorOpts & { onread: OnReadOpts } = {
    fd: STDIN,
    readable: true,
    writable: false,
    onread: { buffer, callback },
  };
  const socket = new Socket(options);
  socket.on("end", () => listener.closeInput());
  socket.on("error", () => listener.closeInput());
}

function readDescriptor(listener: InputListener, buffer: Uint8Array): void {
  read(STDIN, buffer, 0, buffer.length, null, async (error, length) => {
    if (error?.code === "EAGAIN") setTimeout(readDescriptor, RETRY_MS, listener, buffer);
    else if (error || length === 0) listener.closeInput();
    else {
      await listener.receive(buffer.subarray(0, length));
      // An exit waits for a read of this kind, which nothing can cancel.
      if (!listener.hasReadEnd) readDescriptor(listener, buffer);
    }
  });
}

/** One synchronous write a line: some managers misread half a line, and none is lost at exit. False if nobody reads. */
export function writeLine(line: string): boolean {
  let rest = Buffer.from(`${line}\n`);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(writeSync(STDOUT, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return false;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)), 0, 0, RETRY_MS);
    }
  }
  return true;
}
