import { Node } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

const MARK = /@inline\s*\*\/\s*$/;

/** Biome and tsc reject decorators on functions, so a doc comment that ends in `@inline` stands in for one. */
export default class InlineMarkedFunctions extends Transform {
  afterParse(parser) {
    for (const source of parser.sources.filter((each) => !each.isLibrary)) {
      for (const statement of source.statements) {
        const { range } = statement;
        if (!statement.signature || !MARK.test(source.text.slice(Math.max(0, range.start - 40), range.start))) continue;
        statement.decorators = [Node.createDecorator(Node.createIdentifierExpression("inline", range), null, range)];
      }
    }
  }
}
