// The record readers say what is wrong in English. Their sentences are looked up here, as in a gettext catalogue.
import { translated } from "../common/translated.ts";

/** `{}` is a gap, and `$1` what filled the first. The first sentence that fits is taken. */
export const CHINESE: Readonly<Record<string, string>> = {
  "{}, so the game ends before it": "$1，因此对局到此之前结束",
  "there are no games in it": "其中没有对局",
  "there are no moves in it": "其中没有着法",
  "this is over the limit of {} MiB": "超过了 $1 MiB 的上限",
  "this line is over the limit of {} characters": "此行超过了 $1 个字符的上限",
  "this game has more moves than a board can hold": "此对局的着法多于棋盘的容量",
  "a board has {} to {} points a side, not {}": "棋盘每边应为 $1 至 $2 路，而不是 $3",
  "move {} ({}) is on the point of move {}": "第 $1 手（$2）与第 $3 手落在同一点",
  "move {} ({}) is off a {} board": "第 $1 手（$2）在 $3 棋盘之外",
  "{} is off a {} board (points run from a1 to {})": "$1 在 $2 棋盘之外（坐标从 a1 到 $3）",
  "{} is off a {} board (offsets run from {} to {})": "$1 在 $2 棋盘之外（偏移从 $3 到 $4）",
  "{} is off a {} board": "$1 在 $2 棋盘之外",
  "{} is played twice": "$1 下了两次",
  "{} is played on a stone": "$1 已有棋子",

  "move {} should be a letter and a row, such as h8, not {}": "第 $1 手应为字母加行号，如 h8，而不是 $2",
  "expected moves such as h8i9, or offsets such as 0,0, 1,-1, not {}":
    "应为 h8i9 这样的着法，或 0,0, 1,-1 这样的偏移，而不是 $1",
  "an offset is a small whole number, not {}": "偏移应为较小的整数，而不是 $1",
  "offsets come in pairs, but this line has {} number(s)": "偏移应成对出现，但此行有 $1 个数",
  "{} is a spreadsheet's error, not a move": "$1 是电子表格的错误值，不是着法",
  "no size was given, so offsets count from the centre of a {} board": "未注明棋盘大小，偏移按 $1 棋盘的中心计算",

  "expected a header such as {}, not {}": "应为 $1 这样的文件头，而不是 $2",
  "expected a move such as 8,8,120, not {}": "应为 8,8,120 这样的着法，而不是 $1",
  "expected a number, not {}": "应为数字，而不是 $1",
  "expected a height, a width and a number of moves": "应依次给出高度、宽度和手数",
  "this announces {} move(s), but {} follow": "文件声明有 $1 手，实际有 $2 手",
  "its first byte announces {} move(s), but {} follow": "首字节声明有 $1 手，实际有 $2 手",
  "Yixin's .pos is binary, and cannot be given as text": "弈心的 .pos 是二进制文件，不能作为文本给出",

  "{} is outside any game: the brackets do not match": "$1 不属于任何对局：括号不匹配",
  "this {} is never closed: the file is cut short": "此处的 $1 没有闭合：文件不完整",
  "expected ; or a bracket, not {}": "应为 ; 或括号，而不是 $1",
  "{} should be followed by [": "$1 之后应为 [",
  "SZ should be a size such as 15, not {}": "SZ 应为 15 这样的棋盘大小，而不是 $1",
  "PL should be B or W, not {}": "PL 应为 B 或 W，而不是 $1",
  "a point is two letters, such as hh, not {}": "坐标应为两个字母，如 hh，而不是 $1",
  "two moves share a node: a ; is missing between them": "两手棋在同一节点中：其间缺少 ;",
  "this game is over the limit of {} nodes, variations and values": "此对局超过了 $1 个节点、变化和属性值的上限",
  "this value is over the limit of {} characters": "此属性值超过了 $1 个字符的上限",
  "this file is over the limit of {} points in rectangles": "此文件中矩形区域的点数超过了 $1 的上限",
  "moves in turn cannot reach {} black and {} white stones with {} to move, so only SGF can hold this game":
    "轮流落子无法得到 $1 枚黑子、$2 枚白子且轮到该方的局面，只能保存为 SGF",

  "this is not a whole line of JSON in UTF-8": "此行不是完整的 UTF-8 JSON",
  "a game should be a JSON object": "对局应为 JSON 对象",
  "this game is in format version {}, which needs a newer Pentad": "此对局为第 $1 版格式，需要更新的 Pentad",
  "the last line is unfinished, and is left out": "最后一行不完整，已略去",
  '"{}" should be {}': "“$1”的值不正确",

  "size should be like 15 or 15x20, not {}": "size 应为 15 或 15x20 这样的形式，而不是 $1",
  "{} should be one of {}, not {}": "$1 应为 $2 之一，而不是 $3",
};

function inChinese(problem: string): string {
  for (const [english, chinese] of Object.entries(CHINESE)) {
    const pieces = english.split("{}").map((piece) => piece.replace(/[.()[]/g, "\\$&"));
    const found = new RegExp(`^${pieces.join("(.+?)")}$`).exec(problem);
    // A gap may hold a whole sentence.
    if (found) return chinese.replace(/\$(\d)/g, (_, gap: string) => inChinese(found[Number(gap)]));
  }
  return problem;
}

const wording = translated(
  (message: string, _fileName: string | undefined): string => message,
  (message, fileName) => {
    const named = fileName !== undefined && message.startsWith(`${fileName}:`) ? fileName : undefined;
    const [, line, problem] = /^(?:(?:line |:)(\d+))?(?:: )?(.*)$/s.exec(message.slice(named?.length)) ?? [];
    const place = [named, line && `第 ${line} 行`].filter(Boolean).join(" ");
    return (place && `${place}：`) + inChinese(problem);
  },
);

/** A reader's error or warning in the user's language. A sentence that is not listed stays as it is. */
export function problemText(message: string, fileName?: string): string {
  return wording()(message, fileName);
}
