// One room on the page: its picture, its room-wide fields, its scoreboard and its spectators.

import { byId, setText, showFields } from "./dom.js";
import { LINK_COLUMNS, withRemarks } from "./links.js";
import { Playback } from "./playback.js";
import { Scoreboard } from "./scoreboard.js";
import { Stage } from "./stage.js";

const TABLE_PERIOD_SECONDS = 0.5;
const STEADY_SECONDS = 5;

const [panel, fields, table, spectators] = ["room", "fields", "players", "spectators"].map(byId);

let sortBy = "Player"; // The viewer's choice lasts from room to room.

export class RoomWatch {
  #stage;
  #board;
  #playback;
  #players = new Map(); // By entity.
  #followed;
  #states = "";
  #tableShownAt = -Infinity;

  constructor(game) {
    const onPick = (id) => {
      this.#followed = id;
      this.#board.show([...this.#players.values()], id);
    };
    panel.hidden = false;
    this.#playback = new Playback();
    this.#stage = new Stage(document.querySelector("canvas"), game, { explorable: true, onPick });
    this.#board = new Scoreboard(table, game, { columns: LINK_COLUMNS, sortBy, steadySeconds: STEADY_SECONDS, onPick });
  }

  add(room, now) {
    this.#playback.add(room, now);
    const teams = new Map(room.entities.map(({ id, team }) => [id, team]));
    const players = withRemarks(room.players).map((player) => ({ ...player, team: teams.get(player.entity) }));
    this.#players = new Map(players.map((player) => [player.entity, player]));
    // Figures change no faster than they can be read, but a change of state shows at once.
    const states = players.map(({ entity, state }) => entity + state).join();
    if (states !== this.#states || now - this.#tableShownAt >= TABLE_PERIOD_SECONDS) {
      this.#states = states;
      this.#tableShownAt = now;
      this.#board.show(players, this.#followed);
      showFields(fields, room.fields ?? {});
      setText(spectators, room.spectators.length ? `Spectators: ${room.spectators.join(", ")}` : "");
    }
  }

  draw(now) {
    const { entities, marks } = this.#playback.pictureAt(now);
    const named = entities.map((entity) => {
      const player = this.#players.get(entity.id);
      return player ? { ...entity, name: player.name, faded: player.faded } : entity;
    });
    this.#stage.draw({ entities: named, marks, follow: this.#followed });
  }

  close() {
    sortBy = this.#board.sortedBy;
    this.#stage.close();
    panel.hidden = true;
    [fields, table, spectators].forEach((part) => part.replaceChildren());
  }
}
