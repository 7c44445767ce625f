// Damage that keeps most of a text's structure, so that it gets past a reader's first check.
import fc from "fast-check";

const NUMBERS = "0 1 2 3 4 5 7 9 14 15 16 20 26 27 99 -1 -0 +3 0.5 1025.001 2147483647 4294967296 1e308 1e999 NaN";
const MARKS = [..."\n\r\t ,;:#\"'\\()[]{}\0\x1a\x1b\ufeff\u2028五"];

type Edit = (text: string) => string;

/** Texts hold one byte a character. */
function editsOf(words: readonly string[]): fc.Arbitrary<Edit> {
  const place = fc.noBias(fc.nat());
  const word = fc.constantFrom(...[...MARKS, ...words].map((each) => Buffer.from(each).toString("latin1")));
  const byte = fc.nat(255).map((code) => String.fromCharCode(code));
  const number = fc.constantFrom(...NUMBERS.split(" "));
  const piece = fc.constantFrom(/[^\n]*\n/g, /[A-Za-z]+\[[^\]]*\]/g, /[A-Za-z_]+/g, /./gs);
  const changing = (pieces: fc.Arbitrary<RegExp>, change: fc.Arbitrary<(old: string, other: string) => string>) =>
    fc.tuple(pieces, place, place, change).map(
      ([pattern, at, otherAt, replace]): Edit =>
        (text) => {
          const found = [...text.matchAll(pattern)];
          if (found.length === 0) return text;
          const [{ 0: old, index }, [other]] = [found[at % found.length], found[otherAt % found.length]];
          return text.slice(0, index) + replace(old, other) + text.slice(index + old.length);
        },
    );
  return fc.oneof(
    changing(
      fc.constant(/\d+/g),
      number.map((value) => () => value),
    ),
    changing(
      piece,
      fc.oneof(word, byte).map((added) => (old) => added + old),
    ),
    changing(
      piece,
      fc.constantFrom<(old: string, other: string) => string>(
        () => "",
        (_, other) => other,
        (old, other) => other + old,
      ),
    ),
    place.map((at) => (text: string) => text.slice(0, at % (4 * text.length + 1))),
  );
}

/** Changes a few numbers, lines, properties, words or single bytes, or cuts off the end. */
export function damage(words: readonly string[]): fc.Arbitrary<(bytes: Uint8Array) => Buffer> {
  return fc.array(editsOf(words), { minLength: 1, maxLength: 6 }).map((edits) => (bytes: Uint8Array) => {
    const text = edits.reduce((soFar, edit) => edit(soFar), Buffer.from(bytes).toString("latin1"));
    return Buffer.from(text, "latin1");
  });
}

export function damaged(bytes: Uint8Array, words: readonly string[] = []): fc.Arbitrary<Buffer> {
  return damage(words).map((harm) => harm(bytes));
}
