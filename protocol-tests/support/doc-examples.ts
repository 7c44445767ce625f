import { readFileSync } from "node:fs";

/** Each program in the library's manual, under its heading, with what it should print. */
export const LIBRARY_EXAMPLES = readFileSync("docs/library.md", "utf8")
  .split(/^## /m)
  .filter((section) => section.includes("```js"))
  .map((section) => {
    const block = (language) => section.split(`\`\`\`${language}\n`)[1].split("```")[0];
    return { title: section.split("\n")[0], code: block("js"), output: block("text") };
  });
