// @ts-check
// The way to one server. It chooses a carrier, and replaces one that breaks: the connection layer then claims its place
// from the new one, as it would after a change of address.

import { dialWebSocket, dialWebTransport, whyUnreachable } from "./carriers.js";

/** @import { Carrier, Endpoint } from "./carriers.js" */
/** @import { Transport } from "./game.js" */

const HEAD_START_MS = 1500; // WebTransport's, to open and again to carry a first packet.
const SILENCE_MS = 3000; // A phone that changes networks leaves its old connection open, and dead.
const REDIAL_MS = 500;
const GOODBYE_MS = 100; // A session that closes drops the datagrams that it has yet to send.
const DIALS = { webtransport: dialWebTransport, websocket: dialWebSocket };

export class Line {
  /** @type {(packet: Int8Array) => void} */
  onPacket = () => {};
  /** @type {(reason: string) => void} */
  onRefusal = () => {};
  /** @type {Transport} */
  transport = "webtransport";

  #endpoint;
  #choice;
  /** @type {Carrier | undefined} */
  #carrier;
  #everHeard = false;
  #heardAt = 0;
  #dialledAt = 0;
  #dialling = false;
  /** @type {Promise<void> | undefined} */
  #closing;

  /**
   * @param {Endpoint} endpoint
   * @param {Transport | "auto"} choice
   */
  constructor(endpoint, choice) {
    this.#endpoint = endpoint;
    this.#choice = choice;
  }

  get silence() {
    return performance.now() - this.#heardAt;
  }

  async open() {
    try {
      this.#use(await this.#dial(this.#choice));
      this.#heardAt = performance.now();
    } catch (cause) {
      throw new Error(await whyUnreachable(this.#endpoint, cause), { cause });
    }
  }

  /**
   * The core sends ten times a second at least, so this is also where the line is looked after.
   *
   * @param {Int8Array<ArrayBuffer>} packet
   */
  send(packet) {
    this.#carrier?.send(packet);
    const sinceDialled = performance.now() - this.#dialledAt;
    if (this.#everHeard) {
      const broken = this.#carrier ? Math.min(this.silence, sinceDialled) > SILENCE_MS : sinceDialled > REDIAL_MS;
      if (broken) void this.#redial(this.#mayFallBack ? "auto" : this.transport);
    } else if (this.#mayFallBack && (!this.#carrier || sinceDialled > HEAD_START_MS)) {
      void this.#redial("websocket");
    }
  }

  close() {
    return (this.#closing ??= wait(GOODBYE_MS).then(() => this.#carrier?.close()));
  }

  get #mayFallBack() {
    return this.#choice === "auto" && this.transport === "webtransport";
  }

  /** @param {Transport | "auto"} choice */
  #dial(choice) {
    return choice === "auto" ? this.#race() : DIALS[choice](this.#endpoint);
  }

  /** A blocked port gives no answer, so WebSocket does not wait for WebTransport to give up. */
  async #race() {
    const race = new AbortController();
    const first = dialWebTransport(this.#endpoint, race.signal);
    const winner = await Promise.race([first, wait(HEAD_START_MS)]).catch(() => undefined);
    if (winner) return winner;
    const both = [first, dialWebSocket(this.#endpoint, race.signal)];
    const sooner = await Promise.any(both).catch(({ errors }) => Promise.reject(errors[1]));
    race.abort();
    for (const dial of both) dial.then((carrier) => carrier === sooner || carrier.close(), () => {});
    return sooner;
  }

  /** @param {Transport | "auto"} choice */
  async #redial(choice) {
    if (this.#dialling || this.#closing) return;
    this.#dialling = true;
    const carrier = await this.#dial(choice).catch(() => undefined);
    this.#dialling = false;
    this.#dialledAt = performance.now();
    const recovered = this.#carrier && this.#everHeard && this.silence < REDIAL_MS;
    if (this.#closing || recovered) carrier?.close();
    else if (carrier) this.#use(carrier);
    else if (!this.#everHeard && !this.#carrier) this.#refused();
  }

  /** @param {Carrier} carrier */
  #use(carrier) {
    this.#carrier?.close();
    this.#carrier = carrier;
    this.transport = carrier.transport;
    this.#dialledAt = performance.now();
    void carrier
      .listen((packet) => {
        this.#everHeard = true;
        this.#heardAt = performance.now();
        this.onPacket(packet);
      })
      .then(() => {
        if (this.#carrier !== carrier) return;
        this.#carrier = undefined;
        if (!this.#everHeard && !this.#mayFallBack) this.#refused();
      });
  }

  /** The server says nothing to a token that it cannot trust, and soon hangs up. */
  #refused() {
    this.onRefusal(
      `the server at ${this.#endpoint.address} did not take the ticket; it has expired or been used, or was made for ` +
        "another server, key or protocol id",
    );
  }
}

/** @type {(ms: number) => Promise<undefined>} */
const wait = (ms) => new Promise((done) => setTimeout(done, ms));
