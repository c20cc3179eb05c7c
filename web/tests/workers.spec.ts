// Tests the searches that run in workers: progress, cancelling, tables, and a worker that fails.

import { expect } from "@playwright/test";
import { FIRST, HOPELESS, KORF_1, test } from "./app.ts";

test("a long search shows progress, leaves the page alive, and is cancelled", async ({ app }) => {
  await app.open(HOPELESS);
  await app.press("Search for the shortest");
  await app.sees("#game-progress", /Searching: [\d.]+M boards/);
  await app.press("Hint");
  await app.find(".lit");
  await app.press("Cancel");
  await app.find("#game button:focus");
  await app.sees("#game-progress", "");
  expect(await app.workers()).toBe(0);
  await app.sees("#proof", /Not proven shortest/);

  // Loading a board that needs no search also ends the running search.
  await app.press("Search for the shortest", "Set up");
  await app.sees("#game-progress", /Searching/);
  await app.paste(FIRST);
  await app.sees("#distance", "19 moves to go");
  await expect.poll(() => app.workers()).toBe(0);
});

test("tables are built once, and outlive a cancellation in any tool", async ({ app }) => {
  await app.press("Judge");
  await app.fill("Preset", ".toml");
  await app.fill("The problem, in TOML", "goal = 'first'");
  await app.fill("The judge's input", "15 11 8 12 14 10 9 13 2 6 1 4 3 7 5 0\n".repeat(99));
  await app.press("Answer");
  await expect.poll(() => app.run(() => watched.news)).toContain("building");
  await app.press("Cancel");
  await app.sees("#answers-note", "It stopped early.");
  await expect.poll(() => app.workers()).toBe(0);

  await app.run(() => (watched.news.length = 0));
  await app.run((link) => (location.hash = link), `board=${KORF_1}&goal=first`);
  await app.sees("#distance", "57 moves to go");
  await app.sees("#proof", "By a shortest solution.");
  expect(await app.run(() => watched.news)).not.toContain("building");
});

for (const failure of ["is refused", "crashes"]) {
  test(`a worker that ${failure} gets a message, and the next try works`, async ({ app }) => {
    const failOnce = (isRefused: boolean) => {
      const Real = Worker;
      window.Worker = class extends Real {
        constructor() {
          window.Worker = Real;
          if (isRefused) throw new DOMException("Refused", "SecurityError");
          super(
            URL.createObjectURL(
              new Blob(["onmessage = () => null.x"], { type: "text/javascript" }),
            ),
          );
        }
      };
    };
    await app.press("Judge");
    await app.fill("The judge's input", "123405786");
    await app.run(failOnce, failure === "is refused");
    await app.press("Answer");
    await app.sees(".error", /^The browser could not run the search; try again/);
    await app.sees("#answer-progress, #answered", "");
    await app.press("Answer");
    await app.sees("#answers-note", "Answered.");
    await app.sees(".error", "");

    await app.run(failOnce, failure === "is refused");
    await app.run((link) => (location.hash = link), `board=${HOPELESS}`);
    await app.sees("#error", /could not run the search/);
    await app.press("Hint");
    await app.find(".lit");
  });
}
