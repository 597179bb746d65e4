/** Shows a match's thread, and notes what has been read once it is really in view. */
import { byId, html, write } from "../dom.js";
import { facts } from "../facts.js";
import { isConfirmed } from "../questions.js";
import { gettext } from "../text.js";
import { Thread } from "./state.js";

const READING_MS = 800;
const EARLIER_AT_ONCE = 200;

const frame = /** @type {HTMLDetailsElement} */ (byId("thread"));
const input = /** @type {HTMLInputElement} */ (byId("thread-text"));
const log = byId("thread-log");
const phrases = new Map([...byId("thread-phrases").querySelectorAll("button")].map((each) => [each.value, each.textContent]));
const clock = new Intl.DateTimeFormat(document.documentElement.lang, {
  timeZone: frame.dataset.zone,
  ...{ day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
});
const thread = new Thread(frame.dataset.path ?? "", draw, (text) => (input.value ||= text));
let isInView = false;
let reading = 0;

/**
 * @param {string} label
 * @param {string} question
 * @param {object} message
 */
function asking(label, question, message) {
  const button = html("button", {}, label);
  button.addEventListener("click", () => isConfirmed(question) && thread.connection.send(message));
  return button;
}

/**
 * @param {import("./state.js").Message} message
 * @param {import("./state.js").Shown} shown
 */
function bubble({ id, author, text, phrase, sent_at: sentAt }, shown) {
  const words = text || phrases.get(phrase);
  const [isOwn, isReported] = [author === facts.member, shown.reported.includes(id)];
  const mayReport = words && !isOwn && !isReported && !shown.may_remove;
  const header = html(
    "header",
    {},
    html("b", { dir: "auto" }, shown.names[author]),
    html("time", { datetime: sentAt }, clock.format(new Date(sentAt))),
    isReported && html("span", {}, gettext("reported")),
    mayReport && asking(gettext("Report"), gettext("Show this message to the organisers?"), { type: "report", id }),
    words && shown.may_remove && asking(gettext("Remove"), gettext("Remove this message for good?"), { type: "remove", id }),
  );
  const body = html("p", { dir: "auto" }, words || gettext("An organiser has removed this message."));
  return html("div", { class: `said${isOwn ? " own" : ""}${words ? "" : " removed"}` }, header, body);
}

/** @param {import("./state.js").Shown} shown */
function drawLog(shown) {
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const wanted = [
    ...thread.messages.map((each) => bubble(each, shown)),
    ...thread.unsent.map(({ text, phrase }) => html("div", { class: "said own unsent" }, text || phrases.get(phrase))),
  ];
  // Only what differs, or a screen reader would read the whole thread out again.
  wanted.forEach((node, index) => {
    const old = log.children[index];
    if (!old) log.append(node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
  while (log.children.length > wanted.length) log.lastElementChild?.remove();
  log.hidden = !wanted.length;
  if (wasAtEnd || thread.unsent.length) log.scrollTop = log.scrollHeight;
}

/** @param {import("./state.js").Shown} shown */
function readersOf({ readers, names }) {
  /** @type {Record<string, string>} */
  const titles = { captain: gettext("captain"), organiser: gettext("organiser") };
  const named = readers.map(({ id, role }) => (titles[role] ? `${names[id]} (${titles[role]})` : names[id]));
  return gettext("Who can read this: %(names)s", { names: named.join(", ") });
}

function draw() {
  const { shown, unread, refusal } = thread;
  const visible = {
    "thread-unread": unread.length,
    "thread-refusal": refusal,
    "thread-earlier": shown?.has_earlier,
    "thread-form": shown?.may_write === "words",
    "thread-phrases": shown && shown.may_write !== "nothing",
    "thread-silenced": shown?.may_write === "nothing",
    "thread-mute": shown,
  };
  for (const [id, isVisible] of Object.entries(visible)) byId(id).hidden = !isVisible;
  write(byId("thread-refusal"), refusal);
  write(byId("thread-unread"), gettext("%(count)s unread", { count: unread.length }));
  if (!shown) return log.replaceChildren();
  write(byId("thread-mute"), shown.is_muted ? gettext("Unmute") : gettext("Mute"));
  write(byId("thread-readers"), readersOf(shown));
  drawLog(shown);
  clearTimeout(reading);
  if (unread.length && frame.open && isInView && !document.hidden) {
    reading = setTimeout(() => thread.connection.send({ type: "read", id: unread.at(-1)?.id }), READING_MS);
  }
}

byId("thread-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) thread.say(input.value, "");
  input.value = "";
});
byId("thread-phrases").addEventListener("click", ({ target, detail }) => {
  if (target instanceof HTMLButtonElement && detail < 2) thread.say("", target.value);
});
byId("thread-mute").addEventListener("click", () => thread.connection.send({ type: "mute", muted: !thread.shown?.is_muted }));
byId("thread-earlier").addEventListener("click", () => {
  thread.connection.send({ type: "sync", most: (thread.shown?.messages.length ?? 0) + EARLIER_AT_ONCE });
});
// The boards have keys of their own.
frame.addEventListener("keydown", (event) => event.stopPropagation());
frame.addEventListener("toggle", () => {
  log.scrollTop = log.scrollHeight;
  draw();
});
document.addEventListener("visibilitychange", draw);
new IntersectionObserver((seen) => {
  isInView = Boolean(seen.at(-1)?.isIntersecting);
  draw();
}).observe(log);
