// The seat and the tab that are on show, and the requests to the server.

import { startComposer } from "./composer.js";
import { byId, make } from "./dom.js";
import { openForm } from "./form.js";
import { countBelow, drawLog, isAtEnd, reveal } from "./log.js";
import { drawText } from "./messages.js";
import { setText, showTimes, timeText } from "./times.js";

const TABS = ["channel", "dm"];
const POLL = 1500;
const LOST = "<p>The playground is not answering. See its terminal.</p>";
// By seat and tab: the id of the last message read.
const read = new Map();
let state, seat, note, shownHint;
let tab = "channel";
let queue = Promise.resolve();
let actions = 0;

async function post(request) {
  const response = await fetch("api", { method: "POST", body: JSON.stringify({ seat, tab, ...request }) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// One at a time, so that an old answer never replaces a newer one.
function enqueue(work) {
  queue = queue.then(work).catch((error) => {
    console.error(error);
    showHint(LOST);
  });
  return queue;
}

function act(request) {
  const addressed = { seat, tab, ...request };
  document.body.classList.toggle("busy", ++actions > 0);
  return enqueue(async () => {
    state = await post(addressed);
    seat = state.seat;
    note = state.note;
    draw();
    if (state.form) openForm(state.form, (values) => act({ do: "submit", values }));
    else reveal(state.reply);
    showNewer();
  }).then(() => document.body.classList.toggle("busy", --actions > 0));
}

async function poll() {
  await enqueue(async () => {
    const next = await post({ do: "look" });
    const last = (of) => of.tabs[tab]?.at(-1)?.id;
    // During your own turn, nothing pushes your last reply out of view.
    const follow = !state || (last(next) !== last(state) && isAtEnd() && !state.waiting.includes(seat));
    state = next;
    seat = state.seat;
    draw();
    if (follow) reveal();
    showNewer();
  });
  setTimeout(poll, POLL);
}

function tap(message, control, value) {
  if (!actions) act({ do: "tap", message, control, value });
}

function draw() {
  if (!state.tabs[tab]) tab = "channel";
  const notes = note ? [{ id: "note", author: "Playground", private: true, html: note, files: [], rows: [] }] : [];
  document.documentElement.lang = state.language;
  drawLog([...state.tabs[tab], ...notes], tap);
  showTimes(state.now);
  setText(byId("clock"), `${timeText(state.now, "clock")} · Skip`);
  // A DM and a panel say what to do themselves, and need the room.
  const hasPanel = state.tabs[tab].slice(-3).some((each) => each.private && each.rows.length);
  showHint(tab === "dm" || hasPanel ? "" : state.hint);
  byId("line").placeholder = tab === "dm" ? "Write your turn, or help" : "Type / for commands";
  drawTabs();
  drawThreads();
  drawSeats();
}

function showHint(html) {
  if (html !== shownHint) byId("hint").replaceChildren(...(html ? [drawText(html)] : []));
  shownHint = html;
}

function drawTabs() {
  read.set(`${seat} ${tab}`, state.tabs[tab].at(-1)?.id);
  for (const name of TABS) {
    const last = BigInt(read.get(`${seat} ${name}`) ?? 0);
    const unread = state.tabs[name].filter(({ id }) => BigInt(id) > last).length;
    byId(name).ariaSelected = name === tab;
    setText(byId(name).querySelector(".badge"), unread ? String(unread) : "");
  }
}

function drawThreads() {
  const menu = byId("threads");
  const threads = Object.entries(state.threads);
  const entries = [["channel", `Threads (${threads.length})`], ...threads];
  if (String([...menu.options].map(({ value }) => value)) !== String(entries.map(([id]) => id))) {
    menu.replaceChildren(...entries.map(([value, name]) => make("option", { value }, name)));
  }
  const shown = tab in state.threads ? tab : "channel";
  if (menu.value !== shown) menu.value = shown;
  menu.hidden = !threads.length;
}

function drawSeats() {
  const menu = byId("seat");
  if (!menu.length) menu.append(...state.seats.map((name) => make("option", {}, name)));
  if (menu.value !== seat) menu.value = seat;
  menu.hidden = state.seats.length < 2;
  byId("switch").hidden = !state.waiting.length || state.waiting.includes(seat);
  setText(byId("switch"), `Switch to ${state.waiting[0]}`);
}

function showNewer() {
  const count = countBelow();
  byId("newer").hidden = isAtEnd();
  setText(byId("newer"), `↓ ${count || ""} more`);
}

function openTab(name) {
  if (!state) return;
  tab = name;
  note = undefined;
  draw();
  reveal();
  showNewer();
  // The hint is about the game in that tab.
  if (Object.keys(state.threads).length) act({ do: "look" });
}

for (const name of TABS) byId(name).onclick = () => openTab(name);
byId("seat").onchange = ({ target }) => act({ do: "look", seat: target.value });
byId("threads").onchange = ({ target }) => openTab(target.value);
byId("switch").onclick = () => act({ do: "look", seat: state.waiting[0] });
byId("skip").onchange = ({ target }) => {
  act({ do: "look", skip: Number(target.value) });
  target.value = "";
};
byId("newer").onclick = () => byId("log").scrollBy(0, byId("log").clientHeight - 40);
byId("log").onscroll = showNewer;
byId("log").onclick = (event) => {
  const link = event.target.closest('a[href^="#"], [data-channel]');
  if (!link) return;
  event.preventDefault();
  const id = link.dataset.channel ?? link.hash.slice(1);
  openTab(id in state.threads ? id : "channel");
};
startComposer(
  (line) => post({ do: "suggest", line }),
  (line) => act({ do: "send", line }),
);
poll();
