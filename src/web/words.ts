import { translated } from "./common/translated.ts";

export const words = translated(
  {
    screens: { engine: "Against the engine", "two-people": "Two people", study: "Study", network: "Online" },
    shortScreens: { engine: "Engine", "two-people": "Two people", study: "Study", network: "Online" },
    navigation: "Screens",
    settings: "Settings",
    theme: "Theme",
    themes: { auto: "Automatic", light: "Light", dark: "Dark" },
    numbers: "Numbers on stones",
    forbidden: "Show forbidden points in renju",
    rowsFromBottom: "Number rows from the bottom",
    confirmTaps: "On a touch screen, tap twice to play",
  },
  {
    screens: { engine: "人机对弈", "two-people": "双人对弈", study: "研究", network: "联机对弈" },
    shortScreens: { engine: "人机", "two-people": "双人", study: "研究", network: "联机" },
    navigation: "页面",
    settings: "设置",
    theme: "主题",
    themes: { auto: "自动", light: "浅色", dark: "深色" },
    numbers: "在棋子上显示手数",
    forbidden: "连珠规则下标出禁手点",
    rowsFromBottom: "行号自下而上",
    confirmTaps: "触屏上点两次才落子",
  },
);
