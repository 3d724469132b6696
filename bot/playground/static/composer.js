// The line that is typed in, and its suggestions.

import { byId, make } from "./dom.js";

const line = byId("line");
const list = byId("suggestions");
const PAUSE = 80;

export function startComposer(suggest, send) {
  let timer;

  function refresh() {
    clearTimeout(timer);
    const text = line.value;
    if (!text.trimStart().startsWith("/")) return list.replaceChildren();
    timer = setTimeout(async () => {
      const suggestions = await suggest(text).catch(() => []);
      if (line.value === text) list.replaceChildren(...suggestions.filter((s) => s.line !== text).map(draw));
    }, PAUSE);
  }

  function fill(text) {
    line.value = text;
    line.focus();
    list.replaceChildren();
    refresh();
  }

  function draw({ label, detail, line: text }) {
    const small = detail && make("span", { className: "small" }, detail);
    return make("button", { onclick: () => fill(text) }, label, small);
  }

  line.oninput = () => {
    list.querySelector(".picked")?.classList.remove("picked");
    refresh();
  };
  line.onkeydown = (event) => {
    const entries = [...list.children];
    const picked = list.querySelector(".picked");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!entries.length) return;
    if (step) {
      const next = entries.at(picked ? (entries.indexOf(picked) + step) % entries.length : Math.min(step, 0));
      picked?.classList.remove("picked");
      next.classList.add("picked");
      next.scrollIntoView({ block: "nearest" });
    } else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && picked)) {
      (picked ?? entries[0]).click();
    } else if (event.key === "Escape") {
      list.replaceChildren();
    } else {
      return;
    }
    event.preventDefault();
  };
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    const text = line.value.trim();
    line.value = "";
    refresh();
    if (text) send(text);
  };
  document.addEventListener("click", ({ target }) => {
    if (target.matches("code.command")) fill(target.textContent);
  });
}
