// Tests layout and accessibility, at phone and desktop widths and in both colour schemes. Also
// tests use by keyboard alone. Screenshots go to target/screenshots.

import { expect } from "@playwright/test";
import axe from "axe-core";
import { mkdirSync, writeFileSync } from "node:fs";
import { type App, test } from "./app.ts";

const WINDOWS = { phone: [320, 640], desktop: [1200, 800] } as const;

/** Runs in the page. It applies the styles of one colour scheme, whatever the system prefers. */
function useScheme(scheme: string): void {
  document.documentElement.style.colorScheme = scheme;
  for (const rule of document.styleSheets[0]?.cssRules ?? []) {
    if (rule instanceof CSSMediaRule && rule.conditionText.includes("dark")) {
      rule.media.mediaText = scheme === "dark" ? "all" : "not all";
    }
  }
}

/** Saves a screenshot, and checks that the page is accessible and that nothing sticks out. */
async function look(app: App, name: string): Promise<void> {
  const picture = await app.browser.send<string>("screenshot");
  mkdirSync("../target/screenshots", { recursive: true });
  writeFileSync(`../target/screenshots/${app.browser.name}-${name}.png`, picture, "base64");
  const audit =
    "return axe.run().then((it) => it.violations.map((it) => [it.id, it.nodes[0].html]))";
  expect(
    await app.browser.send<string[][]>("execute/sync", { script: audit, args: [] }),
    name,
  ).toEqual([]);
  const tooWide = () =>
    [...document.querySelectorAll("html, .card, .row")]
      .filter((it) => it.scrollWidth > it.clientWidth + 1)
      .map((it) => it.textContent.trim().slice(0, 80));
  expect(await app.run(tooWide), name).toEqual([]);
}

for (const [device, [width, height]] of Object.entries(WINDOWS)) {
  for (const scheme of ["light", "dark"]) {
    test(`each screen fits, and is accessible: ${device}, ${scheme}`, async ({ app }) => {
      await app.openAt(width, height);
      await app.run(useScheme, scheme);
      await app.browser.send("execute/sync", { script: axe.source, args: [] });
      const screen = (name: string) => look(app, `${device}-${scheme}-${name}`);

      expect(await app.isInView(await app.button("Judge"))).toBe(true);
      await screen("first");

      await app.press("Solve", "Pause");
      await app.fill("Moves made", "7");
      await app.press("Compare", "Run them all");
      await app.sees("#compare-note", /Done/);
      await app.press("Hint");
      await screen("compare");

      await app.press("My moves");
      await app.fill("Your program's moves", "ullddrlrurdllurdruldr");
      await app.press("Follow them");
      await app.sees("#verdict", /Move 7/);
      await screen("review");

      await app.press("Set up");
      await app.paste("283104765");
      await app.paste("12345");
      await screen("unsolvable");

      await app.fill("Rows", "16");
      await app.fill("Columns", "16");
      await app.press("Resize");
      await app.sees("#proof", /Not proven/);
      await app.fill("Goal", "");
      await app.fill("Your own goal", (await app.value("Your own goal")).replace("1 2 3", "2 3 1"));
      await app.press("Use it", "Judge");
      await app.sees("#proof", /Not proven/);
      await app.fill("The judge's input", "2 3 4 1 5 x 7 6 8");
      await app.fill("Your program's output", "uu");
      await app.press("Share", "Answer");
      await app.sees("#answers-note", "Answered.");
      await app.press("Copy the answers", "Check");
      await app.sees("#checked", /Rejected/);
      await screen("large");
    });
  }
}

test("on a phone, a result comes into view", async ({ app }) => {
  await app.openAt(390, 720);
  await app.press("Compare", "Run them all");
  await app.sees("#compare-note", /Done/);
  expect(await app.isInView(await app.find("#compared"))).toBe(true);

  await app.press("Judge");
  await app.fill("The judge's input", "123405786");
  await app.press("Answer");
  expect(await app.isInView(await app.find("#answered"))).toBe(true);
  await app.press("Check");
  await app.sees("#checked", /Rejected/);
  expect(await app.isInView(await app.find("#checked"))).toBe(true);
});

test("the keyboard reaches everything, and a screen reader is told of each move", async ({
  app,
}) => {
  const focused = () =>
    app.run(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  await app.on(await app.button("Share"), (it) => {
    it.focus();
  });
  await app.keys("Tab", "Down");
  expect(await focused()).toBe("blank");
  await app.sees("#status", /Slid 4\.\s+18 moves to go/);

  const names = [];
  for (let tabs = 0; tabs < 13; tabs++) {
    await app.keys("Tab");
    names.push(await focused());
  }
  expect(names.join(", ")).toBe(
    "Undo, Hint, Solve, Shuffle, Step back, Play, Step forward, Moves made, The blank's moves, " +
      "Set up, My moves, Compare, Judge",
  );
  await app.keys("Enter", "Tab");
  expect(await app.run(() => document.activeElement?.id)).toBe("input");

  // A screen reader presses a tile with a `click` event and no pointer events.
  await app.on(await app.tile(4), (it) => {
    it.click();
  });
  await app.sees("#distance", "19 moves to go");
});
