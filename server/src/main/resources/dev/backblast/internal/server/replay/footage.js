// Gets a recording's chunks, from the page itself or from its server, and keeps a few windows of them decoded.

import { HEADER_BYTES, decodeChunk, headerOf } from "./chunk.js";
import { embeddedData } from "./dom.js";

const WINDOW_SECONDS = 8; // More than a bot's scene is usually behind.
const MAX_WINDOWS = 8;
const RETRY_MS = 1000;

// Gives { overview, footage }. Overview.java says what the first holds.
export async function openRecording() {
  const embedded = embeddedData();
  const overview = embedded ?? (await (await get("overview")).json());
  const blocksOf = embedded ? embeddedBlocks() : servedBlocks;
  return { overview, footage: new Footage(blocksOf, overview.game.tick_rate) };
}

async function get(path) {
  const response = await fetch(path).catch(() => Promise.reject(new Error("its server has stopped")));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function servedBlocks(track, first, last) {
  const blocks = [];
  let rest = new Uint8Array(await (await get(`chunks/${first}-${last}`)).arrayBuffer());
  for (; rest.length > 0; rest = rest.subarray(headerOf(rest).blockBytes)) blocks.push(rest);
  return blocks.filter((block) => headerOf(block).track === track);
}

function embeddedBlocks() {
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const chunks = Array.from(document.querySelectorAll("script.chunk"), (holder) => ({
    ...headerOf(bytesOf(holder.firstChild.substringData(0, 4 * Math.ceil(HEADER_BYTES / 3)))),
    holder,
  }));
  return async (track, first, last) =>
    chunks
      .filter((chunk) => chunk.track === track && chunk.firstTick <= last && chunk.lastTick >= first)
      .map(({ holder }) => bytesOf(holder.textContent));
}

class Footage {
  #blocksOf;
  #tickRate;
  #windows = new Map(); // The least recently used first.

  constructor(blocksOf, tickRate) {
    this.#blocksOf = blocksOf;
    this.#tickRate = tickRate;
  }

  // The seconds of a track that lead up to a tick, or undefined while they are being loaded. Throws if they cannot be,
  // and tries again when it is asked a little later.
  upTo(track, tick) {
    const index = Math.floor(tick / (WINDOW_SECONDS * this.#tickRate));
    const [before, current] = [index - 1, index].map((each) => this.#window(track, each));
    if (before.problem ?? current.problem) throw before.problem ?? current.problem;
    if (!before.frames || !current.frames) return undefined;
    this.#window(track, index + 1); // Ready for play, but only now, so as not to slow a seek.
    const newest = (list, limit) => list.findLast((each) => each.tick <= limit);
    return {
      marks: [...before.marks, ...current.marks].filter((mark) => mark.tick <= tick),
      frameAt: (limit) => newest(current.frames, limit) ?? newest(before.frames, limit),
    };
  }

  #window(track, index) {
    const key = `${track}:${index}`;
    const kept = this.#windows.get(key);
    const loaded = !kept || performance.now() >= kept.retryAtMs ? this.#load(track, index) : kept;
    this.#windows.delete(key);
    this.#windows.set(key, loaded);
    if (this.#windows.size > MAX_WINDOWS) this.#windows.delete(this.#windows.keys().next().value);
    return loaded;
  }

  #load(track, index) {
    const first = index * WINDOW_SECONDS * this.#tickRate;
    const last = first + WINDOW_SECONDS * this.#tickRate - 1;
    const within = (lists) => lists.flat().filter(({ tick }) => tick >= first && tick <= last).sort((a, b) => a.tick - b.tick);
    const loading = { retryAtMs: Infinity };
    this.#blocksOf(track, first, last)
      .then((blocks) => Promise.all(blocks.map((block) => decodeChunk(block, this.#tickRate))))
      .then((chunks) => {
        loading.marks = within(chunks.map(({ marks }) => marks));
        loading.frames = within(chunks.map(({ frames }) => frames));
      })
      .catch((problem) => Object.assign(loading, { problem, retryAtMs: performance.now() + RETRY_MS }));
    return loading;
  }
}
