// @ts-check
// The one export of game.js. game.d.ts documents it.

import { BrowserClient } from "./client.js";
import { Line } from "./line.js";

/** @import { Options, Ticket } from "./game.js" */

const TRANSPORTS = ["auto", "webtransport", "websocket"];
const TICKET_FORM = 'a ticket is JSON like {"token": BASE64, "web": "HOST:PORT", "hashes": [HEX]}';

/** @type {typeof import("./game.js").connect} */
export const connect = async (ticket, options = {}) => {
  const { transport = "auto" } = options;
  if (!TRANSPORTS.includes(transport)) {
    throw new TypeError(`the transport must be one of ${TRANSPORTS.join(", ")}, not '${transport}'`);
  }
  const { token, endpoint } = read(ticket);
  const line = new Line(endpoint, transport);
  const client = new BrowserClient(token, options, line);
  await line.open();
  client.start();
  return client;
};

/** @param {Ticket | string} ticket */
function read(ticket) {
  try {
    const { token, web, hashes } = /** @type {Ticket} */ (typeof ticket === "string" ? JSON.parse(ticket) : ticket);
    if (!/^[^/?#@\s]+$/.test(web.trim())) throw new TypeError("its 'web' is not HOST:PORT");
    return {
      token: Int8Array.from(atob(token.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0)),
      endpoint: { address: web.trim(), hashes: (hashes ?? []).map(fromHex) },
    };
  } catch (cause) {
    throw new TypeError(TICKET_FORM, { cause });
  }
}

/** @param {string} hex */
function fromHex(hex) {
  if (!/^[0-9a-f]{64}$/i.test(hex)) throw new TypeError("a hash is not 64 hex digits");
  return Uint8Array.from({ length: 32 }, (_, i) => parseInt(hex.slice(2 * i, 2 * i + 2), 16));
}
