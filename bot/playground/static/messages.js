// Drawing one message.

import { byId, make } from "./dom.js";

const BUTTON = 2;
const STYLES = { 1: "primary", 3: "success", 4: "danger" };

export function drawMessage(message, tap) {
  const time = message.at && make("time");
  if (time) Object.assign(time.dataset, { at: message.at, style: "clock" });
  const byline = make(
    "div",
    { className: "byline" },
    make("b", {}, message.author),
    message.bot && make("span", { className: "app" }, "APP"),
    time,
    message.cause && make("span", {}, message.cause),
    message.private && make("span", {}, "Only you can see this"),
  );
  const rows = message.rows.map((row) =>
    make("div", { className: "row" }, ...row.map((control) => drawControl(control, tap))),
  );
  const className = message.private ? "private" : "";
  const text = drawText(message.html);
  return make("article", { className }, byline, text, ...message.files.map(drawFile), ...rows);
}

// The server has escaped everything in `html` that a player wrote.
export function drawText(html) {
  const text = make("div", { className: "text", innerHTML: html });
  for (const code of text.querySelectorAll("code")) {
    code.classList.toggle("command", code.textContent.startsWith("/"));
  }
  return text;
}

function drawControl(control, tap) {
  const disabled = Boolean(control.disabled);
  if (control.type === BUTTON) {
    const button = make("button", { className: STYLES[control.style] ?? "", disabled }, control.label);
    if (control.url) button.dataset.channel = control.url.split("/").at(-1);
    else button.onclick = () => tap(control.custom_id);
    return button;
  }
  const entries = control.options.map(({ label, description, value }) =>
    make("option", { value }, description ? `${label} — ${description}` : label),
  );
  const prompt = make("option", { value: "", hidden: true }, control.placeholder);
  const menu = make("select", { disabled, ariaLabel: control.placeholder }, prompt, ...entries);
  menu.onchange = () => {
    tap(control.custom_id, menu.value);
    // So that the same entry can be chosen again.
    menu.value = "";
  };
  return menu;
}

function drawFile({ path, alt, size }) {
  if (!size) return make("div", {}, make("a", { href: path, download: "" }, alt));
  const image = make("img", { loading: "lazy", src: path, alt });
  const link = make("a", { className: "picture", href: path }, image);
  link.style.setProperty("--ratio", size[0] / size[1]);
  link.onclick = (event) => {
    event.preventDefault();
    const viewer = byId("viewer");
    const frame = viewer.querySelector("div");
    const [width, height] = size;
    frame.replaceChildren(make("img", { src: path, alt, width, height, onclick: () => viewer.close() }));
    viewer.showModal();
    // Centred on the spot that was tapped.
    frame.scrollTo(
      (event.offsetX / image.width) * width - frame.clientWidth / 2,
      (event.offsetY / image.height) * height - frame.clientHeight / 2,
    );
  };
  return link;
}
