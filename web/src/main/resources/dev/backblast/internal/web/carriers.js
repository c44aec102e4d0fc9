// @ts-check
// WebTransport and WebSocket, each as a way to send and receive whole packets.

/**
 * @typedef {object} Endpoint
 * @property {string} address HOST:PORT
 * @property {Uint8Array<ArrayBuffer>[]} hashes
 */

/**
 * @typedef {object} Carrier
 * @property {import("./game.js").Transport} transport
 * @property {(packet: Int8Array<ArrayBuffer>) => void} send Drops what it cannot send soon.
 * @property {(onPacket: (packet: Int8Array) => void) => Promise<unknown>} listen Resolves when the carrier has closed.
 * @property {() => void} close
 */

const PATH = "/connect";
const PATIENCE_MS = 5000;
const MAX_UNREAD = 256; // Chromium would keep a single datagram while the page is busy.
const MAX_UNSENT = 16;
const MAX_UNSENT_BYTES = 4096;

/**
 * @param {Endpoint} endpoint
 * @param {AbortSignal} [unwanted] gives up dialling
 * @returns {Promise<Carrier>}
 */
export async function dialWebTransport({ address, hashes }, unwanted) {
  if (!globalThis.WebTransport) {
    throw new Error(globalThis.isSecureContext ? "this browser has no WebTransport" : "WebTransport needs a page on HTTPS");
  }
  const pinned = hashes.map((value) => ({ algorithm: "sha-256", value }));
  const session = new WebTransport(`https://${address}${PATH}`, {
    congestionControl: "low-latency",
    ...(pinned.length > 0 && { serverCertificateHashes: pinned }),
  });
  const close = () => {
    try {
      session.close();
    } catch {
      // Firefox throws for a session that has already failed.
    }
  };
  session.closed.catch(() => {});
  const blocked = "WebTransport does not get through; its UDP port may be blocked, or the ticket stale";
  await inTime(session.ready, close, blocked, unwanted);

  /** @type {WebTransportDatagramDuplexStream & { createWritable?: () => WritableStream }} */
  const datagrams = session.datagrams;
  datagrams.incomingHighWaterMark = MAX_UNREAD;
  datagrams.outgoingHighWaterMark = MAX_UNSENT;
  const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
  const reader = datagrams.readable.getReader();
  const read = () => reader.read().catch(() => ({ value: undefined }));
  let unsent = 0;
  const sent = () => unsent--;
  return {
    transport: "webtransport",
    close,
    send(packet) {
      if (unsent >= MAX_UNSENT) return;
      unsent++;
      writer.write(packet).then(sent, sent);
    },
    async listen(onPacket) {
      for (let { value } = await read(); value; { value } = await read()) {
        const packet = new Int8Array(value.buffer, value.byteOffset, value.length);
        queueMicrotask(() => onPacket(packet)); // So that an exception of the game's does not end the reading.
      }
    },
  };
}

/**
 * @param {Endpoint} endpoint
 * @param {AbortSignal} [unwanted] gives up dialling
 * @returns {Promise<Carrier>}
 */
export async function dialWebSocket(endpoint, unwanted) {
  const socket = new WebSocket(urlOf(endpoint).replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  const closed = new Promise((done) => (socket.onclose = done));
  const opened = new Promise((done, failed) => Object.assign(socket, { onopen: done, onerror: failed }));
  const blocked = "a WebSocket does not get through; a proxy or a firewall may be in the way";
  await inTime(opened, () => socket.close(), blocked, unwanted);
  return {
    transport: "websocket",
    close: () => socket.close(),
    send(packet) {
      if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_UNSENT_BYTES) socket.send(packet);
    },
    listen(onPacket) {
      socket.onmessage = ({ data }) => onPacket(new Int8Array(data));
      return closed;
    },
  };
}

/**
 * A browser hides why a socket has failed, but the server tells a plain request.
 *
 * @param {Endpoint} endpoint
 * @param {unknown} failure
 */
export async function whyUnreachable(endpoint, failure) {
  const start = `cannot connect to ${endpoint.address}`;
  try {
    const answer = await fetch(urlOf(endpoint), { signal: AbortSignal.timeout(PATIENCE_MS / 2) });
    const said = answer.status === 403 ? (await answer.text()).trim().slice(0, 200) : "";
    return `${start}: ${said || /** @type {Error} */ (failure).message}`;
  } catch {
    if (isHttpsPage() && endpoint.hashes.length > 0) {
      return `${start}: WebTransport does not get through, and an HTTPS page can use WebSocket only if the server has a --web-cert`;
    }
    return `${start}: no server answers there${endpoint.hashes.length > 0 ? "" : " with a certificate that this browser trusts"}`;
  }
}

const isHttpsPage = () => globalThis.location?.protocol === "https:";

/**
 * A server with certificates of its own has no TLS on TCP, unless a proxy adds it for an HTTPS page. Such a page may
 * still reach this machine without.
 *
 * @param {Endpoint} endpoint
 */
function urlOf({ address, hashes }) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1]):/.test(address) && address !== globalThis.location?.host;
  return `${hashes.length === 0 || (isHttpsPage() && !isLocal) ? "https" : "http"}://${address}${PATH}`;
}

/**
 * @param {Promise<unknown>} opening
 * @param {() => void} giveUp
 * @param {string} words for any failure, since a browser's own say nothing
 * @param {AbortSignal} [unwanted]
 */
async function inTime(opening, giveUp, words, unwanted) {
  const abandoned = new Promise((_, fail) => {
    setTimeout(fail, PATIENCE_MS);
    unwanted?.addEventListener("abort", fail);
  });
  try {
    await Promise.race([opening, abandoned]);
  } catch (cause) {
    giveUp();
    throw new Error(words, { cause });
  }
}
