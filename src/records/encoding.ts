import { RecordError } from "./record-error.ts";

/** Enough to tell encodings apart. */
const SAMPLE_BYTES = 64 * 1024;

export interface EncodingHints {
  /** The user's word, which only a byte-order mark overrules. */
  readonly chosen?: string;
  /** The file's own word, which is often wrong. */
  readonly declared?: string;
}

/** The text of a file, in whichever encoding it was saved. */
export function decodeText(bytes: Uint8Array, { chosen, declared }: EncodingHints = {}): string {
  const certain = markedEncoding(bytes) ?? chosen ?? unmarkedUtf16(bytes);
  if (certain !== undefined) return decoderFor(certain).decode(bytes);
  return (
    decodeExactly(bytes, "utf-8") ??
    (declared === undefined || /^utf/i.test(declared) ? undefined : decodeExactly(bytes, declared)) ??
    new TextDecoder(guessEncoding(bytes)).decode(bytes)
  );
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new RecordError(`there is no encoding called "${encoding}" (try gbk, big5, shift_jis or windows-1250)`);
  }
}

function decodeExactly(bytes: Uint8Array, encoding: string, mayBeCutShort = false): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: mayBeCutShort });
  } catch {
    return undefined;
  }
}

function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8" : undefined;
}

/** A record is mostly ASCII, which in UTF-16 has a zero in every other byte. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, 512);
  const zerosAt = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(even - odd) <= sample.length / 8) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

/** One of the Windows code pages of the countries that play, told by the runs of bytes beyond ASCII. */
function guessEncoding(bytes: Uint8Array): string {
  const start = bytes.findIndex((byte) => byte >= 0x80);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const decodes = (encoding: string): boolean => decodeExactly(sample, encoding, true) !== undefined;
  // A file that is cut short inside a character is still UTF-8.
  if (decodeExactly(sample, "utf-8", true)?.match(/[^\0-\x7f]/)) return "utf-8";

  const codes = Array.from(bytes.subarray(Math.max(0, start - 2), start + SAMPLE_BYTES), (byte) =>
    String.fromCharCode(byte),
  ).join("");
  const runs = codes.match(/[\x80-\xff]+/g) ?? [];
  // Two accented letters inside a Latin word, as in "Jiří", would pass for one Chinese character.
  const insideWords = codes.match(/(?<=[A-Za-z][a-z])[\x80-\xff]{1,3}(?![\x80-\xff])/g) ?? [];
  if (insideWords.length > runs.length / 2) return "windows-1250";
  const high = runs.join("");
  const shareOf = (pattern: RegExp): number => (high.match(pattern)?.length ?? 0) / high.length;
  const meanRun = high.length / runs.length;
  // Small Cyrillic letters fill the top 32 codes, where few Chinese characters start.
  if (meanRun >= 3 && shareOf(/[\xc0-\xff\xa8\xb8]/g) === 1 && shareOf(/[\xe0-\xff]/g) > 0.7) return "windows-1251";
  if (meanRun >= 1.5 && shareOf(/[\x81-\x9f]/g) >= 0.4 && decodes("shift_jis")) return "shift_jis";
  // Accented letters come one at a time.
  return meanRun >= 1.8 && decodes("gbk") ? "gbk" : "windows-1250";
}
