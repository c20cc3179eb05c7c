// Finding and making elements. Text only ever goes in as text nodes, so it cannot become markup.

type Tag = keyof HTMLElementTagNameMap;

export function find<T extends Tag>(tag: T, id: string): HTMLElementTagNameMap[T] {
  const element = document.querySelector<HTMLElementTagNameMap[T]>(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no ${tag}#${id}`);
  return element;
}

export function make<T extends Tag>(
  tag: T,
  properties: Partial<HTMLElementTagNameMap[T]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A screen reader repeats text that is set again, even if it is the same. */
export function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A `disabled` button would lose the keyboard's focus. */
export function enable(button: HTMLButtonElement, isEnabled: boolean): void {
  button.ariaDisabled = String(!isEnabled);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export const compact = (count: number): string =>
  count.toLocaleString("en", { notation: "compact" });

/** Copies a field's text. If the browser refuses, the text is left selected. */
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
