"use strict";
// Shows the pictures that ruminate drew. Their format is described in reel.rs.

const byId = (id) => document.getElementById(id);
const replay = JSON.parse(byId("replay").textContent);
const { first, last, framesPerSecond } = replay;

const SLOWEST = 1 / 16;
const FASTEST = 32;
const KEPT_REELS = 4;
const MARKS = {
  reversal: ["◆", "turns in mid-air"],
  blast: ["✶", "blast"],
  release: ["▼", "release"],
  drowning: ["≈", "drowning"],
};

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** The place of the last item at or before `frame`, in a list that is in order of frame; or -1. */
function placeAt(list, frame) {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle].frame <= frame) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// The pictures

const canvas = Object.assign(byId("picture"), { width: replay.width, height: replay.height });
const image = new ImageData(replay.width, replay.height);
const palette = new Uint32Array(bytesOf(replay.palette).buffer);
const reels = [...document.querySelectorAll(".reel")].map((script) => ({
  frame: Number(script.dataset.frame),
  script,
}));
/** The reels that were last used, unpacked, from the oldest. */
const unpacked = new Map();
/** The picture as places in the palette, and how far through which reel it has got. */
const projector = { pixels: new Uint8Array(replay.width * replay.height), bytes: null, at: 0, frame: 0 };

async function inflate(packed) {
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  writer.write(packed);
  writer.close();
  const reader = stream.readable.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) chunks.push(read.value);
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

function unpack(reel) {
  const bytes = unpacked.get(reel) ?? inflate(bytesOf(reel.script.textContent));
  unpacked.delete(reel);
  unpacked.set(reel, bytes);
  if (unpacked.size > KEPT_REELS) unpacked.delete(unpacked.keys().next().value);
  return bytes;
}

/** Applies the patches in a reel's `bytes`, up to `frame`. */
function wind(bytes, frame) {
  let at = projector.bytes === bytes && projector.frame <= frame ? projector.at : 0;
  const number = () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes[at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  while (at < bytes.length) {
    const start = at;
    if (number() > frame) {
      at = start;
      break;
    }
    let pixel = 0;
    for (let length = number(); length > 0; length = number()) {
      pixel += number();
      projector.pixels.set(bytes.subarray(at, at + length), pixel);
      pixel += length;
      at += length;
    }
  }
  Object.assign(projector, { bytes, at, frame });
}

function paint() {
  const colours = new Uint32Array(image.data.buffer);
  const { pixels } = projector;
  for (let index = 0; index < pixels.length; index++) colours[index] = palette[pixels[index]];
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// Playback

const state = { frame: first, speed: replay.speed, direction: 1, isPlaying: false };
/** While playing: the frame, with its fraction, at the time of the last tick. */
let position = { frame: first, time: null };
let nextTick = 0;

/** Resolves when `frame` is on show, or when another has been asked for. */
async function show(frame) {
  frame = clamp(Math.round(frame), first, last);
  state.frame = frame;
  const place = placeAt(reels, frame);
  const bytes = await unpack(reels[place]);
  if (state.frame !== frame) return;
  wind(bytes, frame);
  paint();
  describe(frame);
  const coming = reels[place + state.direction];
  if (state.isPlaying && coming) unpack(coming);
}

function tick(time) {
  // A hidden tab gets no ticks, and should go on from where it was.
  const seconds = Math.min(time - (position.time ?? time), 250) / 1000;
  const frame = position.frame + seconds * framesPerSecond * state.speed * state.direction;
  position = { frame, time };
  if (Math.round(frame) !== state.frame) show(frame);
  if (isAtTheEnd()) pause();
  else nextTick = requestAnimationFrame(tick);
}

const isAtTheEnd = () => state.frame === (state.direction > 0 ? last : first);

function play() {
  if (isAtTheEnd()) show(state.direction > 0 ? first : last);
  state.isPlaying = true;
  position = { frame: state.frame, time: null };
  cancelAnimationFrame(nextTick);
  nextTick = requestAnimationFrame(tick);
  describeControls();
}

function pause() {
  state.isPlaying = false;
  cancelAnimationFrame(nextTick);
  describeControls();
  keepInAddress();
}

function goTo(frame) {
  pause();
  return show(frame);
}

const togglePlaying = () => (state.isPlaying ? pause() : play());
const step = (frames) => goTo(state.frame + frames);

function skip(seconds) {
  show(state.frame + seconds * framesPerSecond);
  position.frame = state.frame;
  keepInAddress();
}

function changeSpeed(factor) {
  state.speed = clamp(state.speed * factor, SLOWEST, FASTEST);
  describeControls();
}

function turnRound() {
  state.direction = -state.direction;
  play();
}

function goToNext(list) {
  const next = list[placeAt(list, state.frame) + 1];
  if (next) goTo(next.frame);
}

function goToPrevious(list) {
  const previous = list[placeAt(list, state.frame - 1)];
  if (previous) goTo(previous.frame);
}

function askForAFrame() {
  pause();
  const frame = parseInt(prompt(`Go to which frame, from ${first} to ${last}?`, state.frame), 10);
  if (!Number.isNaN(frame)) goTo(frame);
}

// The address, so that a link opens on the frame that its sender paused on

let addressTimer = 0;

function keepInAddress() {
  // Browsers refuse a page that changes its address at every step of a drag.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    if (!state.isPlaying) history.replaceState(null, "", `#frame=${state.frame}`);
  }, 300);
}

/** Returns whether the address names a frame. */
function followAddress() {
  const found = /^#frame=(\d+)$/.exec(location.hash);
  if (found) goTo(Number(found[1]));
  return found !== null;
}

// The words

function clock(frame) {
  const minutes = Math.floor(frame / framesPerSecond / 60);
  const seconds = (frame / framesPerSecond - 60 * minutes).toFixed(2).padStart(5, "0");
  if (minutes < 60) return `${minutes}:${seconds}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${seconds}`;
}

const percentAlong = (frame) => `${(100 * (frame - first)) / Math.max(last - first, 1)}%`;

function describe(frame) {
  const counter = `frame ${frame}/${replay.end}  ${clock(frame)}`;
  byId("counter").textContent = counter;
  byId("played").style.width = percentAlong(frame);
  Object.assign(byId("timeline"), { ariaValueNow: frame, ariaValueText: counter });
  byId("caption").textContent = replay.captions[placeAt(replay.captions, frame)]?.text ?? "";
  byId("why").textContent = replay.reasons[placeAt(replay.reasons, frame)]?.text ?? "";
  markEvents(replay.events[placeAt(replay.events, frame)]?.frame);
}

function describeControls() {
  const { speed, direction, isPlaying } = state;
  const times = speed < 1 && Number.isInteger(1 / speed) ? `1/${1 / speed}` : Number(speed.toFixed(2));
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  byId("speed").textContent = `${direction < 0 ? "−" : ""}${times}×`;
}

let markedEvents = [];

/** Marks the events of `frame`, and scrolls their list, but never the page, to show them. */
function markEvents(frame) {
  if (markedEvents[0]?.frame === frame) return;
  for (const event of markedEvents) event.button.ariaCurrent = null;
  markedEvents = replay.events.filter((event) => event.frame === frame);
  for (const event of markedEvents) event.button.ariaCurrent = "true";
  const list = byId("events");
  const top = markedEvents[0]?.button.offsetTop ?? 0;
  const bottom = top + markedEvents.reduce((sum, event) => sum + event.button.offsetHeight, 0);
  if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - list.clientHeight / 4;
  }
}

function listEvents() {
  for (const event of replay.events) {
    event.button = element("button", "");
    event.button.append(element("span", "frame", event.frame), element("span", event.mark ?? "", event.text));
    if (event.reason) event.button.append(element("span", "reason", event.reason));
    event.button.onclick = () => goTo(event.frame);
    byId("events").appendChild(element("li", "")).append(event.button);
  }
  if (replay.events.length === 0) byId("events").append(element("li", "note", "Nothing happens."));
  if (replay.hasMoreEvents) byId("events").append(element("li", "note", "Save the replay to see the rest."));
}

function drawMarks() {
  for (const { frame, kind } of replay.marks) {
    const [symbol, meaning] = MARKS[kind];
    const mark = byId("marks").appendChild(element("span", kind, symbol));
    mark.title = `${meaning}, frame ${frame}`;
    mark.dataset.frame = frame;
    mark.style.left = percentAlong(frame);
  }
  for (const [kind, [symbol, meaning]] of Object.entries(MARKS)) {
    if (replay.marks.some((mark) => mark.kind === kind)) {
      byId("legend").appendChild(element("span", "")).append(element("span", kind, symbol), ` ${meaning}`);
    }
  }
}

// The mouse, touch and the keys

/** A click pauses there, or on the mark that it hit. After a drag it plays on, if it was playing. */
function scrub(press) {
  const DRAG_PX = 4;
  if (press.button !== 0) return;
  const timeline = byId("timeline");
  const track = byId("track").getBoundingClientRect();
  const frameAt = (pointer) => first + ((pointer.clientX - track.left) / track.width) * (last - first);
  const wasPlaying = state.isPlaying;
  let isDrag = false;
  goTo(Number(press.target.dataset.frame ?? frameAt(press)));
  timeline.setPointerCapture(press.pointerId);
  timeline.onpointermove = (move) => {
    isDrag ||= Math.abs(move.clientX - press.clientX) > DRAG_PX;
    if (isDrag) goTo(frameAt(move));
  };
  timeline.onlostpointercapture = () => {
    timeline.onpointermove = null;
    if (isDrag && wasPlaying && !isAtTheEnd()) play();
  };
}

/** A click on `button` acts once, and holding it down repeats, as holding a key does. */
function repeatWhileHeld(button, act) {
  let timer = 0;
  let hasRepeated = false;
  const repeat = () => {
    hasRepeated = true;
    act();
    timer = setTimeout(repeat, 60);
  };
  button.onpointerdown = () => (timer = setTimeout(repeat, 400));
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => {
    clearTimeout(timer);
    // The click that ends a hold comes first.
    setTimeout(() => (hasRepeated = false));
  };
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = () => hasRepeated || act();
}

function save() {
  const href = URL.createObjectURL(new Blob([replay.file.text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: replay.file.name }).click();
}

const KEYS = [
  [[" ", "p"], togglePlaying],
  [["ArrowLeft", ","], (key) => step(key.shiftKey ? -10 : -1)],
  [["ArrowRight", "."], (key) => step(key.shiftKey ? 10 : 1)],
  [["<"], () => step(-10)],
  [[">"], () => step(10)],
  [["PageUp"], () => skip(-5)],
  [["PageDown"], () => skip(5)],
  [["Home"], () => goTo(first)],
  [["End"], () => goTo(last)],
  [["["], () => goToPrevious(replay.events)],
  [["]"], () => goToNext(replay.events)],
  [["n"], () => goToNext(replay.marks.filter((mark) => mark.kind === "reversal"))],
  [["-"], () => changeSpeed(1 / 2)],
  [["+", "="], () => changeSpeed(2)],
  [["r"], turnRound],
  [["g"], askForAFrame],
];

function onKey(key) {
  // Many keyboards need AltGr for brackets, and Windows reports that as Ctrl and Alt.
  const isShortcut = key.metaKey || key.ctrlKey !== key.altKey;
  const act = KEYS.find(([names]) => names.includes(key.key))?.[1];
  if (isShortcut || !act) return;
  key.preventDefault();
  act(key);
}

function start() {
  listEvents();
  drawMarks();
  Object.assign(byId("timeline"), { ariaValueMin: first, ariaValueMax: last, onpointerdown: scrub });
  byId("play").onclick = canvas.onclick = togglePlaying;
  repeatWhileHeld(byId("back"), () => step(-1));
  repeatWhileHeld(byId("on"), () => step(1));
  byId("slower").onclick = () => changeSpeed(1 / 2);
  byId("faster").onclick = () => changeSpeed(2);
  byId("counter").onclick = askForAFrame;
  byId("save").onclick = save;
  addEventListener("keydown", onKey);
  // Firefox clicks the button in focus when Space is let go.
  addEventListener("keyup", (key) => key.key === " " && key.preventDefault());
  addEventListener("hashchange", followAddress);
  const noteSize = () => canvas.classList.toggle("enlarged", canvas.clientWidth * devicePixelRatio >= 2 * canvas.width);
  new ResizeObserver(noteSize).observe(canvas);

  describeControls();
  if (followAddress()) return;
  show(first);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
}

if ("DecompressionStream" in window) {
  byId("problem").remove();
  byId("result").textContent = replay.result;
  start();
}
