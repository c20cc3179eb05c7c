// The Judge tool. It answers a judge's input, and checks a program's output for that input.

import { type Answered, presets, type Remark } from "#engine";
import { copy, counted, find, say, selectLine, sentence } from "./dom.ts";
import { Cancelled, isInputUnchanged } from "./errors.ts";
import { Result } from "./result.ts";
import type { Follow } from "./review.ts";

/** The value of the choice that takes the problem from a file. No preset has this name. */
const OWN_FILE = ".toml";
/** The most of the reader's notes to show under the answers. */
const MAX_NOTES = 3;
const STOPPED = "It stopped early.";

export function judge(follow: Follow): void {
  chooseProblem();
  answer();
  check(follow);
}

function chooseProblem(): void {
  const [preset, picker] = [find("select", "preset"), find("input", "open-problem")];
  preset.append(
    new Option("none", ""),
    new Option("a problem file", OWN_FILE),
    ...presets().map(({ name, title }) => new Option(`${name}: ${title}`, name)),
  );
  preset.addEventListener("change", () => {
    find("div", "own-problem").hidden = preset.value !== OWN_FILE;
  });
  picker.addEventListener("change", () => {
    void picker.files?.[0]?.text().then((text) => {
      const file = find("textarea", "problem-file");
      file.focus();
      file.select();
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- No other way can be undone.
      document.execCommand("insertText", false, text);
    });
  });
}

/** Returns the chosen problem as a problem file, which is how the engine takes every problem. */
function problem(): string {
  const preset = find("select", "preset").value;
  return preset === OWN_FILE
    ? find("textarea", "problem-file").value
    : preset && `judge = "${preset}"`;
}

/** Selects a bad line of the input, and returns an error that says what to do about it. */
function badLine({ line, message }: Remark): Error {
  selectLine(find("textarea", "input"), line);
  const preset = find("select", "preset").value;
  const advice =
    preset === ""
      ? "Choose a preset if this is a judge's input, or else mend that line."
      : `Mend that line, or ${preset === OWN_FILE ? "the problem file" : "choose another preset"}.`;
  return new Error(`${sentence(`in the input, ${message}`)} ${advice}`);
}

function answer(): void {
  const [box, answers] = [find("div", "answered"), find("textarea", "answers")];
  const [note, copied] = [find("p", "answers-note"), find("span", "copied")];
  const result = new Result("answer", () => (box.hidden = true));
  result.dependsOn(find("form", "judge-form"));

  result.onSubmit("judge-form", async () => {
    const parts: string[] = [];
    const show = (outcome: string) => {
      answers.value = parts.join("");
      box.hidden = false;
      say(note, outcome);
      say(copied, "");
      box.scrollIntoView({ block: "nearest" });
    };
    result.background.onOutput = (text) => parts.push(text);
    const answered = await result.background
      .call("answer", problem(), find("textarea", "input").value)
      .catch((error: unknown) => {
        // After an error or a cancellation, the answers so far are still right.
        if (error instanceof Cancelled || (isInputUnchanged(error) && parts.length > 0))
          show(STOPPED);
        throw error;
      });
    show(outcome(answered, parts.length > 0));
    if (answered.error) throw badLine(answered.error);
  });
  find("button", "copy").addEventListener("click", () => {
    void copy(answers).then((isCopied) => {
      say(copied, isCopied ? "Copied." : "The answers are selected. Copy them.");
    });
  });
}

/** Says how the answering of an input ended, and what the reader skipped or assumed. */
function outcome({ error, gaveUp, notes }: Answered, hasAnswers: boolean): string {
  if (error) return STOPPED;
  const end = gaveUp
    ? `${counted(gaveUp, "case")} gave up.`
    : hasAnswers
      ? "Answered."
      : "The input has no cases.";
  const more = notes.length > MAX_NOTES ? ["Later lines have notes too."] : [];
  return [end, ...notes.slice(0, MAX_NOTES).map((it) => sentence(it.message)), ...more].join(" ");
}

function check(follow: Follow): void {
  const [verdict, showCase] = [find("p", "checked"), find("button", "show-case")];
  const result = new Result("check", () => {
    say(verdict, "");
    showCase.hidden = true;
  });
  result.dependsOn(find("form", "judge-form"), find("form", "check-form"));

  result.onSubmit("check-form", async () => {
    const [input, output] = [find("textarea", "input").value, find("textarea", "output").value];
    const checked = await result.background.call("check", problem(), input, output);
    if (checked.verdict === "badInput") throw badLine(checked.error);
    if (checked.verdict === "accepted") {
      say(verdict, `Accepted: ${counted(checked.cases, "case")}.`);
    } else {
      const { puzzle, moves, cause } = checked;
      const text = sentence(
        `Rejected${checked.case === null ? "" : ` on case ${checked.case}`}: ${cause}`,
      );
      say(verdict, text);
      showCase.hidden = !puzzle;
      showCase.onclick = () => {
        if (puzzle) follow(puzzle, moves ?? "", text);
      };
    }
    verdict.scrollIntoView({ block: "nearest" });
  });
}
