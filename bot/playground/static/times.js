// Discord's timestamps, against the playground's clock.

const UNITS = [["day", 86400, 2], ["hour", 3600, 1], ["minute", 60, 1], ["second", 1, 0]];
const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  clock: { weekday: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
};

// In the reader's language, as Discord has them.
export function timeText(at, style, now) {
  const language = document.documentElement.lang;
  if (style !== "R") return new Date(at * 1000).toLocaleString(language, STYLES[style]);
  const [unit, size] = UNITS.find(([, size, least]) => Math.abs(at - now) >= size * least);
  return new Intl.RelativeTimeFormat(language).format(Math.round((at - now) / size), unit);
}

export function showTimes(now) {
  for (const time of document.querySelectorAll("time")) {
    setText(time, timeText(Number(time.dataset.at), time.dataset.style, now));
  }
}

// Writing the same text again would drop a selection, and close an open menu.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
