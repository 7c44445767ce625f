/** A game that Pentad stored as a line of JSON. Throws a `SyntaxError` if it is no object, or is from a newer Pentad. */
export function parseVersionedLine(text: string, knownVersion: number): object {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new SyntaxError("this is not a whole line of JSON in UTF-8");
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new SyntaxError("a game should be a JSON object");
  }
  if ("version" in value && typeof value.version === "number" && value.version > knownVersion) {
    throw new SyntaxError(`this game is in format version ${value.version}, which needs a newer Pentad`);
  }
  return value;
}
