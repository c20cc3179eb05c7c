// Helpers that find and create elements. Text is only ever inserted as text nodes, so user input
// cannot become markup.

type Tag = keyof HTMLElementTagNameMap;

/** Returns the element with this tag and id, and throws if the page has none. */
export function find<T extends Tag>(tag: T, id: string): HTMLElementTagNameMap[T] {
  const element = document.querySelector<HTMLElementTagNameMap[T]>(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no ${tag}#${id}`);
  return element;
}

/** Creates an element with these properties and children. */
export function make<T extends Tag>(
  tag: T,
  properties: Partial<HTMLElementTagNameMap[T]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Sets an element's text only if it differs. A screen reader would repeat unchanged text. */
export function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Enables or disables a button. It uses `aria-disabled`, as `disabled` would drop the focus. */
export function enable(button: HTMLButtonElement, isEnabled: boolean): void {
  button.ariaDisabled = String(!isEnabled);
}

/** Formats a count with its noun, such as "1 move" or "1,200 moves". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes a sentence of one of the engine's messages, which start in lower case and have no stop. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** Formats a count briefly, such as "1.2M". */
export const compact = (count: number): string =>
  count.toLocaleString("en", { notation: "compact" });

/**
 * Copies a field's text to the clipboard, and returns whether that worked. If the browser refuses,
 * the text is left selected for the user to copy.
 */
export async function copy(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    return false;
  }
}

/** Selects a line of a text area, counted from 1, and scrolls to it. The area must not wrap. */
export function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * (line - 0.5)) / lines.length - area.clientHeight / 2;
}
