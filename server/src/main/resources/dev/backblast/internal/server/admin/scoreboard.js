// The table of players. Names come from players' tokens, so they go in only as text.

// Each with the values from which it shows as poor and as bad.
const LINK_COLUMNS = [
  { title: "RTT", key: "rtt_ms", text: (value) => `${value.toFixed(0)} ms`, poor: 150, bad: 250 },
  { title: "Loss", key: "loss_pct", text: (value) => `${value.toFixed(1)}%`, poor: 5, bad: 10 },
  { title: "Buffer", key: "buffer_ms", text: (value) => `${value.toFixed(0)} ms`, poor: 60, bad: 120 },
];

// Steps of the golden angle keep neighbouring ids apart on the colour wheel.
export const colourOf = (index) => `hsl(${(25 + index * 137.5) % 360} 80% 66%)`;

export function showScoreboard(game, players) {
  const titles = ["Player", ...game.scores, ...LINK_COLUMNS.map((column) => column.title)];
  document.getElementById("columns").replaceChildren(...titles.map((title) => cell("th", title)));
  const ranked = players.toSorted((a, b) => (b.scores[0] ?? 0) - (a.scores[0] ?? 0));
  document.getElementById("players").replaceChildren(...ranked.map(row));
}

function row(player) {
  const element = document.createElement("tr");
  element.style.setProperty("--player", colourOf(player.entity));
  element.append(cell("td", player.name), ...player.scores.map((score) => cell("td", score)));
  for (const { key, text, poor, bad } of LINK_COLUMNS) {
    const value = player[key];
    element.append(cell("td", text(value), value >= bad ? "bad" : value >= poor ? "poor" : ""));
  }
  return element;
}

function cell(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}
