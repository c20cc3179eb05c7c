// Tests playing by mouse, keys and touch, hints, and watching a solution.

import { expect } from "@playwright/test";
import { setTimeout } from "node:timers/promises";
import { eight, FIRST, HOPELESS, type PointerStep, test } from "./app.ts";

test("the mouse and the keys play, and undo", async ({ app }) => {
  await app.sees("#distance", "19 moves to go");
  await app.click(await app.tile(2));
  await app.shows(FIRST);
  await app.click(await app.tile(1));
  await app.shows("2 3 4/0 1 5/7 6 8");
  await app.pointers("mouse", [await app.find("#distance"), "down", await app.tile(5), "up"]);
  await app.keys("Right", "Down");
  await app.shows("0 3 4/2 1 5/7 6 8");
  await app.sees("#distance", `${eight(["--format=length"], "034215768").trim()} moves to go`);

  await app.press("Undo");
  await app.keys("Control+z", "Backspace");
  await app.shows(FIRST);
  expect(await app.isEnabled("Undo")).toBe(false);
});

test("an arrow key slides a tile the way that the hint says, wherever the focus is", async ({
  app,
}) => {
  await app.press("Hint");
  await app.sees("#note", "Slide 4 down.");
  await app.keys("Down");
  await app.sees("#distance", "18 moves to go");
  await app.press("Step back");
  await app.keys("Down");
  await app.sees("#distance", "18 moves to go");
  // This is what the key Z sends under Caps Lock.
  await app.keys("Z");
  await app.shows(FIRST);

  await app.press("Set up");
  await app.fill("Paste a board", "123456708");
  await app.keys("Down");
  await app.shows(FIRST);
  await app.press("Load");
  await app.keys("Left");
  await app.sees("#distance", "Solved");
});

test("a tap and a swipe play, and a tap just after a flick counts", async ({ app }) => {
  await app.pointers("touch", [await app.tile(5), "down", "up"]);
  await app.shows("2 3 4/1 0 5/7 6 8");
  await app.pointers("touch", [await app.tile(3), "down", [0, -30], [0, -30], "up"]);
  await app.shows("2 3 4/1 0 5/7 6 8");

  const flick: PointerStep[] = [await app.tile(3), "down", [0, 30], [0, 30], [0, 30], "up"];
  await app.pointers("touch", [...flick, 300, await app.button("Hint"), "down", "up"]);
  await app.shows("2 0 4/1 3 5/7 6 8");
  await app.sees("#note", /^Slide/);
  await app.pointers("touch", [await app.button("Undo"), "down", "up", 600]);
  await app.shows("2 3 4/1 0 5/7 6 8");
});

test("with two thumbs, every tap counts", async ({ app }) => {
  test.skip(app.browser.name === "webkit", "WebKitGTK's driver has only one pointer");
  await app.pointers(
    "touch",
    [await app.tile(5), "down", 20, "up", 20],
    [await app.tile(3), 20, "down", 20, "up"],
  );
  await app.shows("2 0 4/1 3 5/7 6 8");
  await app.pointers(
    "touch",
    [await app.tile(2), "down", 20, "up", 20],
    [await app.button("Hint"), 20, "down", 20, "up"],
  );
  await app.shows("0 2 4/1 3 5/7 6 8");
  await app.sees("#note", /^Slide/);
});

test("a wide board keeps its blank in sight", async ({ app }) => {
  const row = (first: number) =>
    Array.from({ length: 40 }, (_, nth) => (first + nth) % 80).join(" ");
  await app.openAt(360, 640);
  await app.press("Set up");
  await app.paste(`${row(1)}/${row(41)}`);
  expect(await app.isInView(await app.tile("blank"))).toBe(true);
});

test("a 3x3 board is answered with no worker, and hints solve it", async ({ app }) => {
  for (let left = 19; left > 0; left--) {
    await app.press("Hint");
    await app.click(await app.find("[role=gridcell]:has(.lit)"));
  }
  await app.sees("#distance", "Solved");
  await app.sees("#proof", "In 19 moves.");
  expect(await app.workers()).toBe(0);
});

test("a solution plays, and steps both ways", async ({ app }) => {
  await app.press("Solve");
  await app.sees("#letters", eight([], FIRST).trim());
  await app.sees("#distance", "Solved");
  await app.press("Step back", "Step back", "Step forward");
  await app.shows("1 2 3/4 5 6/7 0 8");
  await app.fill("Moves made", "1");
  await app.shows("2 3 0/1 5 4/7 6 8");

  await app.press("Play", "Pause");
  const paused = await app.board();
  await setTimeout(1000);
  expect(await app.board()).toBe(paused);
});

test("an unsolvable board says why, and what it can reach", async ({ app }) => {
  await app.open("2 8 3/1 0 4/7 6 5");
  await app.sees("#distance", "No solution");
  await app.sees("#why", /11 inversions/);
  expect(await app.isEnabled("Solve")).toBe(false);
  await app.press("Use the goal snail");
  await app.sees("#distance", "4 moves to go");

  await app.open("2 1 3/4 5 6/7 8 0");
  await app.press("Swap 1 and 2");
  await app.sees("#distance", "Solved");
});

test("a large board gets a short solution, which its hints follow", async ({ app }) => {
  await app.open(HOPELESS);
  await app.sees("#proof", /Not proven shortest/);
  const length = parseInt(await app.text("#distance"));
  for (let made = 1; made <= 5; made++) {
    await app.press("Hint");
    await app.click(await app.find("[role=gridcell]:has(.lit)"));
    await app.sees("#distance", `${length - made} moves to go`);
  }
  await app.press("Solve", "Pause");
  const end = eight(["apply", HOPELESS, await app.text("#letters")]);
  expect(end).toBe(`${Array.from({ length: 24 }, (_, nth) => nth + 1).join(" ")} 0\n`);
});
