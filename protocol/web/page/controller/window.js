// What happens to the whole window: keys, drops, pastes, links, and leaving.

/** @import { Controller } from "./controller.js" */

/** @param {Event} event */
function isForAField({ target }) {
  const fields = "textarea, select, dialog, input:not([type=checkbox])";
  return target instanceof Element && target.closest(fields) !== null;
}

/**
 * @param {Controller} controller
 * @param {KeyboardEvent} event
 */
function keyAction(controller, event) {
  const { model, tutor } = controller;
  if (isForAField(event) || event.altKey || event.shiftKey) return null;
  if (event.ctrlKey || event.metaKey) return event.key === "z" ? () => controller.undo() : null;
  if (model.isPlayed || model.brush) return null;
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => tutor.step(-1),
    ArrowRight: () => tutor.step(1),
    PageUp: () => tutor.step(-1),
    PageDown: () => tutor.step(1),
    Home: () => tutor.step(-Infinity),
    End: () => tutor.step(Infinity),
    ArrowUp: () => tutor.switchBranch(-1),
    ArrowDown: () => tutor.switchBranch(1),
  };
  return actions[event.key];
}

/** @param {Controller} controller */
export function listenToWindow(controller) {
  const { keeper } = controller;
  addEventListener("keydown", (event) => {
    const action = keyAction(controller, event);
    if (!action) return;
    event.preventDefault();
    action();
  });

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const receive = (event, data) => {
    if (!data || (isForAField(event) && data.files.length === 0)) return;
    event.preventDefault();
    if (data.files.length > 0) keeper.openFile(data.files[0]);
    else keeper.openText(data.getData("text/plain"));
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());

  addEventListener("hashchange", () => keeper.openLink());
  addEventListener("storage", (event) => keeper.notice(event));
  addEventListener("pagehide", () => keeper.save());
  document.addEventListener("visibilitychange", () => keeper.save());
}
