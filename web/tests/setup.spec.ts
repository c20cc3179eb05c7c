// Tests the ways to load a board onto the page, to undo that, and to share it as a link.

import { expect } from "@playwright/test";
import { type App, eight, FIRST, test } from "./app.ts";

const MARKUP = '<img src=x onerror="alert(1)">';

async function useOwnGoal(app: App, goal: string): Promise<void> {
  await app.fill("Goal", "");
  await app.fill("Your own goal", goal);
  await app.press("Use it");
}

async function resize(app: App, rows: number, columns: number): Promise<void> {
  await app.fill("Rows", String(rows));
  await app.fill("Columns", String(columns));
  await app.press("Resize");
  await app.shows(new RegExp(`^(\\d+( \\d+){${columns - 1}}(/|$)){${rows}}$`));
}

test("a board is pasted in any spelling", async ({ app }) => {
  await app.press("Set up");
  const spellings = {
    "1234567x8": "1 2 3/4 5 6/7 0 8",
    "1 2 3 4\n5 6 7 0\n": "1 2 3 4/5 6 7 0",
    "\ufeff１ ２ ３\r\n４ ０ ５\r\n７ ８ ６": "1 2 3/4 0 5/7 8 6",
    "+---+---+---+\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n|   | 7 | 8 |\n+---+---+---+":
      "1 2 3/4 5 6/0 7 8",
    "array([[4, 1, 2],\n       [5, 0, 3]])": "4 1 2/5 0 3",
    // This text shows no size, so it keeps the 2x3 size of the previous board.
    "1 2 3 4 0 5": "1 2 3/4 0 5",
    '{"board": [1, 2, 3, 0, 5, 6, 4, 7, 8]}': "1 2 3/0 5 6/4 7 8",
    "start: 283104765\ngoal: 123804765": "2 8 3/1 0 4/7 6 5",
  };
  for (const [text, board] of Object.entries(spellings)) {
    await app.paste(text);
    await app.shows(board);
  }
  expect(await app.value("Goal")).toBe("snail");
  await app.sees("#distance", "4 moves to go");
});

test("a board is pasted onto the page itself", async ({ app }) => {
  await app.press("Set up");
  await app.fill("Paste a board", "1 2/0 3");
  await app.keys("Control+a", "Control+x");
  await app.click(await app.find("h1"));
  await app.keys("Control+v");
  await app.shows("1 2/0 3");
});

test("bad input gets a message in the page's words, and stays text", async ({ app }) => {
  await app.press("Set up");
  await app.paste("123456788");
  await app.sees(".error", /tile 8 appears twice/i);
  await app.paste("1 2 3 4 5 0");
  await app.sees(".error", /write one board, with \/ between its rows/);
  await app.paste("1 2 3/4 5 0");
  await app.paste("1 2 3 4 4 0");
  await app.sees(".error", /tile 4 appears twice/i);
  await app.paste(`1 2 3 <b>4</b> 5 ${MARKUP}`);
  await app.sees(".error", /</);
  expect(await app.run(() => document.querySelectorAll("img, .error *").length)).toBe(0);
  for (const hash of [`board=1,2,${MARKUP}`, "board=1234567x8&goal=<img>"]) {
    await app.visit(`#${hash}`);
    await app.sees("#error", /^This link is broken.*<img/);
    await app.shows(FIRST);
  }
});

test("an error goes when its input is mended, or the board changes", async ({ app }) => {
  await app.press("Set up");
  for (const mend of [
    () => app.fill("Paste a board", "1"),
    () => app.press("Resize"),
    () => app.press("Shuffle"),
  ]) {
    await app.paste("123456788");
    await app.sees(".error", /twice/);
    await mend();
    await app.sees(".error", "");
  }
});

test("tiles are arranged by clicks, by dragging and by keys, until a board is loaded", async ({
  app,
}) => {
  await app.press("Set up", "Arrange by hand");
  await app.click(await app.tile(2));
  await app.click(await app.tile(8));
  await app.shows("8 3 4/1 5 0/7 6 2");
  await app.sees("#distance", "No solution");
  await app.pointers("mouse", [await app.tile(7), "down", await app.tile("blank"), "up"]);
  await app.shows("8 3 4/1 5 7/0 6 2");
  await app.keys("Enter", "Up", "Up", "Left", " ");
  await app.shows("8 7 4/1 5 3/0 6 2");
  await app.keys("Escape", "Down");
  await app.shows("8 7 4/0 5 3/1 6 2");

  await app.press("Arrange by hand");
  await app.paste("123405786");
  await app.click(await app.tile(5));
  await app.click(await app.tile(6));
  await app.sees("#proof", "In 2 moves.");
});

test("every edit can be undone", async ({ app }) => {
  const state = async () => [await app.board(), await app.text("#goal-picture")];
  const states = [];
  await app.press("Set up");
  for (const edit of [
    () => app.keys("Down"),
    () => app.paste("123405786"),
    () => useOwnGoal(app, "234105768"),
    () => resize(app, 2, 4),
    () => app.fill("Goal", "first"),
    async () => {
      await app.press("Arrange by hand");
      for (const tile of [1, 2]) await app.click(await app.tile(tile));
    },
    async () => {
      const before = await app.board();
      await app.press("Shuffle");
      await expect.poll(() => app.board()).not.toBe(before);
    },
  ]) {
    states.push(await state());
    await edit();
  }
  const last = await state();
  for (const before of states.toReversed()) {
    await app.press("Undo");
    expect(await state()).toEqual(before);
  }
  expect(await app.isEnabled("Undo")).toBe(false);
  await app.keys(...states.slice(1).map(() => "y"));
  expect(await state()).toEqual(last);
});

test("a goal of one's own is drawn, and stays in its field until it is used", async ({ app }) => {
  await app.press("Set up");
  await resize(app, 2, 5);
  await app.fill("Goal", "");
  await app.fill("Your own goal", "9 8 7 6 5/4 3 2 1 0");
  await app.press("Arrange by hand");
  for (const tile of [1, 2]) await app.click(await app.tile(tile));
  await resize(app, 3, 3);
  await app.press("Undo");
  await app.fill("Goal", "");
  await app.press("Use it");
  await app.sees("#goal-picture span", "987654321");
});

test("a shuffle has the size, the goal and the distance that were chosen", async ({ app }) => {
  await app.press("Set up");
  await app.fill("Goal", "snail");
  for (const [rows, columns, distance] of [
    [2, 4, 1],
    [3, 3, 30],
    [4, 4, 25],
    [5, 5, 12],
  ] as const) {
    await resize(app, rows, columns);
    const before = await app.board();
    await app.fill("Moves from the goal", String(distance));
    await app.press("Shuffle to it");
    await expect.poll(() => app.board()).not.toBe(before);
    await app.sees("#distance", new RegExp(`^${distance} moves? to go`));
    expect(eight(["--goal=snail", "--format=length"], await app.board())).toBe(`${distance}\n`);
  }
  await app.fill("Moves from the goal", "300");
  await app.press("Shuffle to it");
  await app.sees(".error", /take too long/);
  await app.fill("Rows", "60");
  await app.press("Resize");
  await app.sees(".error", "A board has at most 256 cells.");
});

test("a link holds the board as it stands, and a goal of one's own", async ({ app }) => {
  await app.press("Set up");
  await useOwnGoal(app, "234105768");
  await app.click(await app.tile(4));
  await app.press("Share");
  await app.sees("#link-label", /^Copied/);
  const link = (await app.run(() => watched.clipboard)) ?? "";
  await app.visit(new URL(link).hash);
  await app.shows("2 3 0/1 5 4/7 6 8");
  await app.sees("#distance", "2 moves to go");

  await app.visit();
  await app.press("Set up");
  await app.paste(link);
  await app.sees("#distance", "2 moves to go");
});

test("a reload brings back the board that was on show, and not the shared one", async ({ app }) => {
  await app.press("Share", "Set up");
  await app.paste("123405786");
  await app.reload();
  await app.shows("1 2 3/4 0 5/7 8 6");
  await app.keys("Left");
  await app.reload();
  await app.shows("1 2 3/4 5 0/7 8 6");
});

test("if the clipboard is refused, the text is selected instead", async ({ app }) => {
  await app.run(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("No", "NotAllowedError"));
  });
  const selected = async () =>
    app.on(await app.find(":focus"), (it) =>
      it.value.slice(it.selectionStart ?? 0, it.selectionEnd ?? 0),
    );
  await app.press("Share");
  await app.sees("#link-label", "The link to this board");
  expect(await selected()).toContain("#board=2,3,4/1,5,0/7,6,8");

  await app.press("Judge");
  await app.fill("The judge's input", "123405786");
  await app.press("Answer", "Copy the answers");
  await app.sees("#copied", /selected/);
  expect(await selected()).toBe("rd\n");
});
