import { preferences } from "./preferences.ts";

/**
 * A feature's words, as a function that gives them in the user's language. A sentence with gaps is a function.
 * The compiler refuses a Chinese table that lacks anything of the English one.
 */
export function translated<Words>(english: Words, chinese: NoInfer<Words>): () => Words {
  return () => (preferences().language === "zh" ? chinese : english);
}
