// The checked build is our sanitizer: a raw load or store that strays from its table corrupts the next without a trap.
import ts from "typescript";

const GUARDS = "src/kernel/assembly/testing/guards";
/** Unused bytes after each table, for a stray access to land in. */
const RED_ZONE = 1 << 16;

/** For each instruction that touches memory: its bytes, and which of its arguments is the offset. */
const ACCESSES: Readonly<Record<string, readonly [bytes: string, offsetArgument: number]>> = {
  load: ["sizeof<T>()", 1],
  store: ["sizeof<T>()", 2],
  "v128.load": ["16", 1],
  "v128.store": ["16", 2],
  "v128.load16_splat": ["2", 1],
  "v128.load16_lane": ["2", 3],
  "v128.load32_splat": ["4", 1],
  "v128.load8x8_u": ["8", 1],
  "v128.load16x4_s": ["8", 1],
  "v128.load16x4_u": ["8", 1],
};

/** Rewrites unrolled kernel source, so that each table registers its bytes and each access checks them. */
export function checkBounds(source: string, path: string): string {
  if (path.startsWith(GUARDS)) return source;
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  const rewrite = (node: ts.Node): string => {
    const guarded = ts.isCallExpression(node) ? guard(node, rewrite) : undefined;
    if (guarded) return guarded;
    let text = "";
    let at = node.getStart();
    node.forEachChild((child) => {
      text += source.slice(at, child.getStart()) + rewrite(child);
      at = child.end;
    });
    const table = ts.isVariableStatement(node) ? registration(node) : "";
    return text + source.slice(at, node.end) + table;
  };
  const root = "../".repeat(path.split("/").length - 1);
  return `import { addTable, checked } from "${root}${GUARDS}";\n${source.slice(0, file.getStart())}${rewrite(file)}`;
}

function guard(call: ts.CallExpression, rewrite: (node: ts.Node) => string): string | undefined {
  const name = call.expression.getText();
  if (!/^(v128\.)?(load|store)|^memory\./.test(name)) return undefined;
  const type = call.typeArguments?.[0].getText();
  const args = call.arguments.map(rewrite);
  if (name === "memory.data") {
    if (!type) args[0] += ` + ${RED_ZONE}`;
  } else if (name === "memory.fill" || name === "memory.copy") {
    args[0] = `checked(${args[0]}, 0, ${args[2]})`;
    if (name === "memory.copy") args[1] = `checked(${args[1]}, 0, ${args[2]})`;
  } else {
    if (!(name in ACCESSES)) throw new Error(`${name} needs a row in scripts/check-bounds.ts`);
    const [bytes, offsetArgument] = ACCESSES[name];
    args[0] = `checked(${args[0]}, ${args[offsetArgument] ?? 0}, ${bytes.replace("T", type ?? "")})`;
  }
  return `${name}${type ? `<${type}>` : ""}(${args.join(", ")})`;
}

/** For `const NAME = i32(memory.data(BYTES))`, or the same with a list of values. */
function registration(statement: ts.VariableStatement): string {
  const [{ name, initializer: cast }] = statement.declarationList.declarations;
  const data = cast && ts.isCallExpression(cast) ? cast.arguments[0] : undefined;
  if (!data || !ts.isCallExpression(data) || data.expression.getText() !== "memory.data") return "";
  const [content] = data.arguments;
  const bytes = ts.isArrayLiteralExpression(content)
    ? `${content.elements.length} * sizeof<${data.typeArguments?.[0].getText()}>()`
    : content.getText();
  return ` addTable(${name.getText()}, ${bytes});`;
}
