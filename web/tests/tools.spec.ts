// Tests the Judge, "My moves" and Compare tools.

import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type App, eight, FIRST, HOPELESS, KORF_1, test } from "./app.ts";

const [INPUT, OUTPUT] = ["The judge's input", "Your program's output"];

async function answers(app: App, input: string): Promise<string> {
  await app.fill(INPUT, input);
  await app.press("Answer");
  return app.value("Answers");
}

test("every preset has its title, and is answered as by the command", async ({ app }, info) => {
  await app.press("Judge");
  const listed = () => [...document.querySelectorAll("#preset option")].map((it) => it.textContent);
  expect(await app.run(listed)).toContain("poj1077: Eight");
  for (const line of eight(["judges"]).trim().split("\n")) {
    const [name = ""] = line.split(" ");
    // The answers of a `--quick` preset depend on timing, so they are checked for validity and not
    // compared with the command's.
    const [judge, isQuick] = [`--judge=${name}`, line.includes("--quick")];
    const input = eight(["gen", judge, isQuick ? "-n1" : "-n30", "--seed=1"]);
    await app.fill("Preset", name);
    const output = await answers(app, input);
    writeFileSync(info.outputPath("input"), input);
    const check = () => eight(["check", judge, info.outputPath("input"), "-"], output);
    if (isQuick) expect(check).not.toThrow();
    else expect(output, name).toBe(eight([judge], input));
  }
});

test("a problem file is typed or opened, and a bad one gets its line", async ({ app }) => {
  await app.press("Judge");
  await app.fill("Preset", ".toml");
  await app.fill("The problem, in TOML", "header = 'count'\ngaol = 'snail'");
  await app.press("Answer");
  await app.sees(".error", /In the problem file, line 2/);

  const [picker = ""] = Object.values(await app.field("Or open it"));
  await app.browser.send(`element/${picker}/value`, {
    text: resolve("../docs/examples/snail.toml"),
  });
  await expect.poll(() => app.value("The problem, in TOML")).toContain("Snail");
  await app.sees(".error", "");
  expect(await answers(app, "1\n283104765\n")).toBe("4\n");

  await app.click(await app.field("The problem, in TOML"));
  // WebKitGTK leaves the keys for this command to the program around it.
  await app.browser.send("execute/sync", { script: "document.execCommand('undo')", args: [] });
  expect(await app.value("The problem, in TOML")).toContain("gaol");
});

test("a bad line is selected, and copying the answers before it keeps the error", async ({
  app,
}) => {
  const lines = eight(["gen", "-n10000", "--seed=1", "--solvable=mixed"]);
  await app.press("Judge");
  await answers(app, `${lines}1 2 3 4 5 6 7 8 8\n${lines}`);
  const selection = await app.on(await app.field(INPUT), (it) => [
    it.value.slice(it.selectionStart ?? 0, it.selectionEnd ?? 0),
    Math.round((it.scrollTop / it.scrollHeight) * 100),
  ]);
  expect(selection).toEqual(["1 2 3 4 5 6 7 8 8", 50]);

  await app.press("Copy the answers");
  await app.sees("#copied", "Copied.");
  expect(await app.run(() => watched.clipboard)).toBe(eight([], lines));
  await app.sees(".error", /line 10001: tile 8 appears twice/);
  await app.sees("#answers-note", "It stopped early.");
  await app.fill(INPUT, lines);
  await app.sees(".error, #answered", "");
});

test("a message says how to go on, and a skipped line gets its note", async ({ app }) => {
  await app.press("Judge");
  await answers(app, eight(["gen", "--judge=poj2893", "-n2", "--seed=1"]));
  await app.sees(".error", /Choose a preset/);
  expect(await app.text(".error")).not.toMatch(/--|problem's/);
  expect(await answers(app, "abcdefghx\n123405786")).toBe("rd\n");
  await app.sees("#answers-note", /^Answered\. Line 1: .*abcdefghx/);
});

test("a start and its goal are one case wherever a block of the input ends", async ({ app }) => {
  await app.press("Judge");
  // The engine's first read takes 24,576 bytes. The padding moves that boundary through the case.
  for (let spaces = 24_545; spaces <= 24_576; spaces++) {
    expect(await answers(app, `#${" ".repeat(spaces)}\n283104765\nGoal: 123804765\n`)).toBe(
      "uldr\n",
    );
  }
});

test("a program's output is checked, and its wrong case is shown", async ({ app }) => {
  await app.press("Judge");
  await app.fill("Preset", "hdu3567");
  await app.fill(INPUT, "2\n12X453786\n12345678X\n23415X768\n12345678X\n");
  const check = async (second: string, verdict: RegExp) => {
    await app.fill(OUTPUT, `Case 1: 2\ndd\nCase 2: ${second}\n`);
    await app.sees("#checked, #verdict", "");
    await app.press("Check");
    await app.sees("#checked", verdict);
  };
  await check("19\ndlurullddrurdllurdr", /^Accepted: 2 cases\.$/);
  await check("2\nuu", /case 2: move 2 leaves the board/);
  await app.press("Show it on the board");
  await app.shows("2 3 0/1 5 4/7 6 8");
  await app.sees("#letters mark", "u");

  // These moves solve the board in as few as can be, but are not what the judge wants.
  for (const [answer, cause] of [
    ["19\nullddrurdllurdruldr", /first in the order/],
    ["21\ndlurullddrurdllurdr", /both 19 and 21/],
  ] as const) {
    await check(answer, cause);
    await app.press("Show it on the board");
    await setTimeout(500);
    await app.shows(FIRST);
    await app.sees("#verdict", cause);
  }
});

test("a result never stands under text that was typed while it was worked out", async ({ app }) => {
  await app.press("Judge");
  await app.fill("Preset", ".toml");
  await app.fill("The problem, in TOML", "goal = 'first'");
  const right = eight(["--goal=first"], KORF_1);
  for (const [button, field] of [
    ["Check", OUTPUT],
    ["Answer", INPUT],
  ] as const) {
    await app.fill(INPUT, KORF_1);
    await app.fill(OUTPUT, right);
    // Typing in the same task as the press is sure to come before the result.
    const typeAtOnce = (button: HTMLElement, field: unknown) => {
      watched.news.length = 0;
      button.click();
      (field as HTMLTextAreaElement).value = "uuuu";
      (field as HTMLTextAreaElement).dispatchEvent(new Event("input", { bubbles: true }));
    };
    const idle = await app.workers();
    await app.on(await app.button(button), typeAtOnce, await app.field(field));
    // The call's worker either finishes, or is ended.
    const isOver = (idle: number) => watched.news.includes("done") || watched.workers.size <= idle;
    await expect.poll(() => app.run(isOver, idle)).toBe(true);
    await app.sees("#checked, #answered, .error, .progress", "");
  }
});

test("a program's moves stop before the one that goes wrong", async ({ app }) => {
  await app.open("1 2 3/4 0 5/7 8 6");
  await app.press("My moves");
  const cases = [
    ["blank", "R D", /is at its goal. No move is wasted/, "1 2 3/4 5 6/7 8 0", ""],
    ["tile", "left, up", /No move is wasted/, "1 2 3/4 5 6/7 8 0", ""],
    ["blank", "r", /is not at its goal/, "1 2 3/4 5 0/7 8 6", ""],
    ["blank", "rudd", /is at its goal. Move 2 is the first/, "1 2 3/4 5 0/7 8 6", "u"],
    ["blank", "U3", /Move 2 is illegal/, "1 0 3/4 2 5/7 8 6", "u"],
  ] as const;
  for (const [mover, moves, verdict, board, marked] of cases) {
    await app.fill("They are the moves of", mover);
    await app.fill("Your program's moves", moves);
    await app.sees("#verdict", "");
    await app.press("Follow them");
    await app.sees("#verdict", verdict);
    await app.shows(board);
    await app.sees("#letters mark", marked);
    expect(await app.run(() => document.querySelectorAll(".tile.wrong").length)).toBe(
      marked.length,
    );
  }
  for (const [moves, cause] of [
    ["rd!", /is not a move/],
    ["u999999999999", /at most/],
  ] as const) {
    await app.fill("Your program's moves", moves);
    await app.sees(".error", "");
    await app.press("Follow them");
    await app.sees(".error", cause);
  }
});

test("the chart has the command's exact counts, and goes with its board", async ({ app }) => {
  await app.press("Compare");
  await app.fill("Heuristic", "misplaced");
  await app.press("Run them all");
  await app.sees("#compare-note", /Done/);
  const rows = await app.run(() =>
    [...document.querySelectorAll("#bars tr")].map((row) => ({
      cells: [...row.children].map((cell) => cell.textContent),
      width: row.querySelector(".bar")?.getBoundingClientRect().width ?? 0,
    })),
  );
  const widths = ["greedy", "astar", "bfs"].map((name) => {
    const flags = [`--algorithm=${name}`, "--heuristic=misplaced", "--format={expanded} {length}"];
    const [expanded, length = ""] = eight(flags, FIRST).trim().split(" ");
    const row = rows.find(({ cells }) => cells[0] === name);
    expect(row?.cells).toEqual([
      name,
      Number(expanded).toLocaleString("en"),
      length === "19" ? "★ 19" : length,
    ]);
    return row?.width ?? 0;
  });
  expect(widths).toEqual([...new Set(widths)].sort((a, b) => a - b));

  await app.press("Shuffle");
  await app.sees("#compare-note", /^Each algorithm gets a second/);
  await app.sees("#chart", "");
});

test("a chart says why an algorithm gave up, and that it was stopped", async ({ app }) => {
  await app.open(HOPELESS);
  await app.press("Compare");
  await app.fill("Heuristic", "patterns");
  await app.press("Run them all");
  await app.sees("#bars", /^bfs[\d,]+It (ran out of time|reached the memory limit)\.gave up/);
  await app.click(await app.find("#compare-progress button"));
  await app.sees("#compare-note", /^It stopped early, after \d+ of 11/);
  await app.press("Run them all");
  await app.sees("#compare-note", /Done/);
  await app.sees("#bars", /idastar0The page has patterns only for up to 16 cells.*beam/);
});
