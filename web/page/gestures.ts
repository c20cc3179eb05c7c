// Turns each finger's and the mouse's movements into taps and drags.
//
// A browser's own `click` loses taps: it sends none just after a flick, nor while another finger is
// down. So a tap is recognised here, for each pointer by itself, and sent on as a `click`. The
// browser's own is then dropped. Clicks by the keyboard or a screen reader pass as they are.

/** The minimum distance that a pointer must move to count as a drag, and not a tap. */
const DRAG_PX = 10;
/** How long after a tap the browser's own `click` for it may come. */
const CLICK_MS = 500;

/** Starts listening. `onDrag` gets the cell on which a drag began, and its first and last event. */
export function listenToGestures(
  onDrag: (cell: Element, start: PointerEvent, end: PointerEvent) => void,
): void {
  const starts = new Map<number, PointerEvent>();
  let handledAt = -Infinity;
  addEventListener("keydown", () => (handledAt = -Infinity));
  addEventListener("pointerdown", (start) => {
    handledAt = -Infinity;
    starts.set(start.pointerId, start);
  });
  // The browser cancels a pointer when it scrolls or zooms the page by it.
  addEventListener("pointercancel", ({ pointerId }) => starts.delete(pointerId));
  addEventListener("pointerup", (end) => {
    const start = starts.get(end.pointerId);
    starts.delete(end.pointerId);
    if (start?.button !== 0 || !(start.target instanceof Element)) return;
    const cell = start.target.closest<HTMLElement>("[role=gridcell]");
    const button = start.target.closest<HTMLElement>("#game button");
    const isDrag = Math.hypot(end.clientX - start.clientX, end.clientY - start.clientY) >= DRAG_PX;
    const tapped = isDrag ? null : (cell ?? (start.pointerType === "touch" ? button : null));
    if (tapped) tapped.click();
    else if (cell) onDrag(cell, start, end);
    else return;
    handledAt = end.timeStamp;
  });
  const dropDouble = (click: MouseEvent) => {
    if (click.isTrusted && click.timeStamp < handledAt + CLICK_MS) click.stopPropagation();
  };
  addEventListener("click", dropDouble, { capture: true });
}
