// The list of messages, and what is in view in it.

import { byId } from "./dom.js";
import { drawMessage } from "./messages.js";

const log = byId("log");
let drawn = new Map();

// Only what has changed is drawn again, so an open menu stays open.
export function drawLog(messages, tap) {
  const before = drawn;
  drawn = new Map();
  for (const message of messages) {
    const json = JSON.stringify(message);
    const old = before.get(message.id);
    const element =
      old?.json === json ? old.element : drawMessage(message, (...chosen) => tap(message.id, ...chosen));
    drawn.set(message.id, { json, element });
  }
  for (const [id, { element }] of before) if (drawn.get(id)?.element !== element) element.remove();
  [...drawn.values()].forEach(({ element }, index) => {
    if (log.children[index] !== element) log.insertBefore(element, log.children[index] ?? null);
  });
}

export const isAtEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight < 8;

export function countBelow() {
  const bottom = log.scrollTop + log.clientHeight;
  return [...log.children].filter((element) => element.offsetTop > bottom - 40).length;
}

// Shows a message, and as much as fits of what follows it. With no id, shows the end.
export function reveal(id) {
  const element = drawn.get(id)?.element;
  if (!element) return log.scrollTo(0, log.scrollHeight);
  // A message that is too tall gives up its first lines for its map and its first buttons.
  const needed = element.querySelector(".row > *") ?? element.querySelector(".picture");
  const least = needed ? needed.offsetTop + needed.offsetHeight + 4 - log.clientHeight : 0;
  log.scrollTop = Math.max(element.offsetTop, least);
}
