// The table of players, which a click on a heading sorts. Names are never cut. Where a name and its figures do not fit
// on one line, the figures go below it.
//
//   const board = new Scoreboard(container, game, { columns, sortBy, byTeam, steadySeconds, onPick });   All are optional.
//     columns        More columns, after the game's scores: [{ title, value(player), text?(value), poor?, bad? }].
//                    `poor` and `bad` are the values from which a figure is coloured. An undefined one is a dash.
//     sortBy         The title of the column to begin with. By default it is the first score, or else "Player".
//     byTeam         Whether each team stands apart, under its name, in a game that has teams.
//     steadySeconds  The least time between changes of order. None is made under the mouse, either.
//     onPick         Gets the id of a player whose name is chosen, or undefined when it is chosen again.
//
//   board.show(players, pickedId);   A few times a second is enough.
//     players        [{ entity, name, scores, team?, own?, note?, alarm? }]
//                    `note` is a word beside the name. An `alarm` colours it, and sorts worst in the extra columns.
//
//   board.sortedBy                   The title of the column that it is now sorted by.

import { element, inWords, setText, titleOf } from "./dom.js";
import { PLAYER, colourOf } from "./entities.js";

const NAME_PIXELS = 140;
const FIGURE_PIXELS = 62;

const alphabet = new Intl.Collator(undefined, { numeric: true });
const NAME = { title: "Player" };

export class Scoreboard {
  #columns;
  #hasTeams;
  #teamField;
  #headings = new Map();
  #body = element("tbody");
  #rows = new Map(); // By entity.
  #sorted;
  #reversed = false;
  #steadyMs;
  #orderedAtMs = -Infinity;
  #laterOrdering;
  #underMouse = false;
  #onPick;
  #picked;

  constructor(container, game, { columns = [], sortBy, byTeam = false, steadySeconds = 0, onPick } = {}) {
    const scores = game.scores.map((name, i) => ({ title: titleOf(name), value: (player) => player.scores[i] }));
    this.#columns = [...scores, ...columns.map((column) => ({ ...column, extra: true }))];
    this.#sorted = [NAME, ...this.#columns].find(({ title }) => title === sortBy) ?? scores[0] ?? NAME;
    this.#hasTeams = "team" in game.kinds[PLAYER];
    this.#teamField = byTeam && game.kinds[PLAYER].fields.find(({ name }) => name === game.kinds[PLAYER].team);
    this.#steadyMs = 1000 * steadySeconds;
    this.#onPick = onPick;
    for (const column of [NAME, ...this.#columns]) {
      const button = element("button", { onclick: () => this.#sortBy(column) }, column.title);
      this.#headings.set(column, element("th", { scope: "col" }, button));
    }
    const head = element("thead", {}, element("tr", {}, ...this.#headings.values()));
    const table = element("table", { className: "scoreboard" }, head, this.#body);
    container.style.setProperty("--figures", this.#columns.length);
    container.replaceChildren(table);
    this.#body.onpointerenter = ({ pointerType }) => (this.#underMouse = pointerType === "mouse");
    this.#body.onpointerleave = () => (this.#underMouse = false);
    const oneLinePixels = NAME_PIXELS + FIGURE_PIXELS * this.#columns.length;
    const fit = () => table.classList.toggle("stacked", table.clientWidth < oneLinePixels);
    // On the next frame, since an observer may not resize what it observes.
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(table);
    fit();
    this.#showSorting();
  }

  get sortedBy() {
    return this.#sorted.title;
  }

  show(players, pickedId) {
    this.#picked = pickedId;
    const present = new Set(players.map((player) => player.entity));
    for (const [id, row] of this.#rows) {
      if (!present.has(id)) {
        row.line.remove();
        this.#rows.delete(id);
      }
    }
    const joined = players.some(({ entity }) => !this.#rows.has(entity));
    players.forEach((player) => this.#fill(this.#rows.get(player.entity) ?? this.#addRow(player.entity), player));
    // Sorting by name moves no row past another, so a newcomer need not wait for its place.
    if (joined && this.#sorted === NAME && !this.#underMouse) this.#order();
    else this.#orderWhenDue();
  }

  #addRow(id) {
    const name = this.#onPick
      ? element("button", { className: "name", onclick: () => this.#onPick(id === this.#picked ? undefined : id) })
      : element("span", { className: "name" });
    const note = element("span", { className: "note" });
    const cells = this.#columns.map(() => element("td"));
    const row = { name, note, cells, line: element("tr", {}, element("th", { scope: "row" }, name, note), ...cells) };
    this.#rows.set(id, row);
    this.#body.append(row.line);
    return row;
  }

  #fill(row, player) {
    row.player = player;
    // A colour of its own could be taken for a team's.
    const teamUnknown = this.#hasTeams && player.team === undefined;
    row.line.style.setProperty("--player", teamUnknown ? "var(--quiet)" : colourOf({ id: player.entity, team: player.team }));
    row.line.classList.toggle("own", Boolean(player.own));
    row.line.classList.toggle("picked", player.entity === this.#picked);
    row.line.classList.toggle("alarm", Boolean(player.alarm));
    if (this.#onPick) row.name.ariaPressed = player.entity === this.#picked;
    setText(row.name, player.name || `#${player.entity}`);
    setText(row.note, player.note ?? "");
    this.#columns.forEach(({ value, text = String, poor, bad }, i) => {
      const figure = value(player);
      setText(row.cells[i], figure === undefined ? "–" : text(figure));
      row.cells[i].classList.toggle("poor", figure >= poor);
      row.cells[i].classList.toggle("bad", figure >= bad);
    });
  }

  #sortBy(column) {
    this.#reversed = column === this.#sorted && !this.#reversed;
    this.#sorted = column;
    this.#showSorting();
    this.#order();
  }

  #showSorting() {
    const direction = (this.#sorted === NAME) === this.#reversed ? "descending" : "ascending";
    this.#headings.forEach((heading, column) => (heading.ariaSort = column === this.#sorted ? direction : null));
  }

  #orderWhenDue() {
    clearTimeout(this.#laterOrdering);
    const waitMs = this.#underMouse ? 500 : this.#orderedAtMs + this.#steadyMs - performance.now();
    if (waitMs <= 0) this.#order();
    else if (this.#body.isConnected) this.#laterOrdering = setTimeout(() => this.#orderWhenDue(), waitMs);
  }

  #order() {
    if (this.#rows.size > 0) this.#orderedAtMs = performance.now();
    const focused = document.activeElement;
    const rows = [...this.#rows.values()].sort((a, b) => this.#placeOfTeam(a.player) - this.#placeOfTeam(b.player) || this.#compare(a.player, b.player));
    rows.forEach(({ line, player }, i) => {
      const leads = this.#teamField && (i === 0 || rows[i - 1].player.team !== player.team);
      if (leads) line.dataset.team = this.#nameOfTeam(player.team);
      else delete line.dataset.team;
      if (this.#body.children[i] !== line) this.#body.insertBefore(line, this.#body.children[i]);
    });
    if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  }

  #placeOfTeam({ team }) {
    return this.#teamField ? (team ?? Number.MAX_SAFE_INTEGER) : 0;
  }

  #nameOfTeam(team) {
    return team === undefined ? "not seen yet" : `${titleOf(this.#teamField.name)} ${inWords(this.#teamField, team + this.#teamField.min)}`;
  }

  // Names run from A, and figures from the largest. Those who have no figure come last either way.
  #compare(a, b) {
    const sign = this.#reversed ? -1 : 1;
    const byName = alphabet.compare(a.name ?? "", b.name ?? "") || a.entity - b.entity;
    if (this.#sorted === NAME) return sign * byName;
    const { value, extra } = this.#sorted;
    const [first, second] = [a, b].map((player) => (extra && player.alarm ? Infinity : value(player)));
    return (first === undefined) - (second === undefined) || sign * (second - first) || byName;
  }
}
