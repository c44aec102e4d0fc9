// @ts-check
// What a scoreboard says of each player's link, alike in the live view and in a replay.

/**
 * @typedef {keyof typeof REMARKS} State
 * @typedef {{ entity: number, name: string, state?: State, silent_ms?: number, rtt_ms?: number, loss_pct?: number, buffer_ms?: number }} Player
 */

/**
 * A link's figures stop changing when it dies, so only a live link shows any.
 *
 * @param {"rtt_ms" | "loss_pct" | "buffer_ms"} key
 */
const figure = (key) => (/** @type {Player} */ player) => (player.state === "connected" ? player[key] : undefined);
const milliseconds = (/** @type {number} */ value) => `${value.toFixed(0)} ms`;

export const LINK_COLUMNS = [
  { title: "RTT", value: figure("rtt_ms"), text: milliseconds, poor: 150, bad: 250 },
  { title: "Loss", value: figure("loss_pct"), text: (/** @type {number} */ value) => `${value.toFixed(1)}%`, poor: 5, bad: 10 },
  { title: "Buffer", value: figure("buffer_ms"), text: milliseconds, poor: 60, bad: 120 },
];

const REMARKS = {
  connected: () => ({}),
  silent: (/** @type {number} */ ms) => ({ note: `silent ${Math.round(ms / 1000)} s`, alarm: true, faded: true }),
  not_receiving: () => ({ note: "not receiving", alarm: true }),
  held: () => ({ note: "seat held", faded: true }),
  filler: () => ({ note: "filler" }),
};

/**
 * Adds what is said of each player's state, and tells namesakes apart.
 *
 * @param {Player[]} players
 */
export function withRemarks(players) {
  return players.map((player) => ({
    ...player,
    ...(player.state && REMARKS[player.state](player.silent_ms ?? 0)),
    name: players.some((other) => other !== player && other.name === player.name) ? `${player.name} #${player.entity}` : player.name,
  }));
}
