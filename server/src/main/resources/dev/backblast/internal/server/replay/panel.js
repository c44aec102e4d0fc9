// The figures beside the stage: the picked player, the room, what has just happened, and the scoreboard.

import { MARK, SOURCE } from "./chunk.js";
import { element, setText, showFields } from "./dom.js";
import { PLAYER } from "./entities.js";
import { TROUBLES, journalOf } from "./happenings.js";
import { LINK_COLUMNS, withRemarks } from "./links.js";
import { Scoreboard } from "./scoreboard.js";

const JOURNAL_SECONDS = 8;
const JOURNAL_LINES = 40;
const STARVED_NOTE_SECONDS = 0.1; // One tick would not be seen in play.

const find = (selector) => document.querySelector(selector);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

export class Panel {
  #game;
  #timeOf;
  #board;
  #journalled;

  // `timeOf` puts a tick in words, and `onPick` gets the id of a player who is chosen.
  constructor({ game, failure }, timeOf, onPick) {
    this.#game = game;
    this.#timeOf = timeOf;
    this.#board = new Scoreboard(find("#players"), game, { columns: LINK_COLUMNS, sortBy: "Player", onPick });
    find("#failure").hidden = !failure;
    setText(find("#failure pre"), failure ?? "");
  }

  show(moment, picked) {
    const values = moment.playerValues(picked);
    find("#picked").hidden = !values && !moment.bot;
    setText(find("#picked h2"), moment.bot?.name ?? moment.nameOf(picked));
    showFields(find("#sight"), moment.bot ? this.#sightOf(moment) : {});
    showFields(find("#values"), values ?? {});
    find("#room").hidden = !moment.roomValues;
    showFields(find("#room dl"), moment.roomValues ?? {});
    this.#showJournal(moment);
    this.#board.show(this.#playersOf(moment), picked);
  }

  #sightOf(moment) {
    const frame = moment.drawnFrame;
    if (!frame) return { drew: "nothing now" };
    const millis = (ticks) => `${Math.round((1000 * ticks) / this.#game.tick_rate)} ms`;
    const truth = new Map((moment.entitiesAtScene ?? []).map((entity) => [entity.id, entity]));
    const errors = (wanted) =>
      moment.drawn
        .filter((drawn) => drawn.kind === PLAYER && drawn.alive && truth.get(drawn.id)?.alive && wanted(drawn))
        .map((drawn) => distance(drawn, truth.get(drawn.id)));
    const worst = (metres) => (metres.length > 0 ? `${Math.max(...metres).toFixed(2)} m` : "–");
    return {
      "scene behind": millis(moment.tick - frame.sceneTick),
      "frame's age": millis(moment.tick - frame.tick),
      "self ahead": worst(errors(({ source }) => source === SOURCE.OWN)),
      "others off": worst(errors(({ source }) => source < SOURCE.OWN)),
    };
  }

  #showJournal(moment) {
    const lines = journalOf(moment, JOURNAL_SECONDS).slice(-JOURNAL_LINES).reverse();
    const gist = JSON.stringify(lines);
    if (gist === this.#journalled) return;
    this.#journalled = gist;
    find("#journal").replaceChildren(
      ...lines.map(({ tick, type, text }) => {
        const line = element("li", {}, element("time", {}, this.#timeOf(tick)), element("span", {}, text));
        line.style.color = TROUBLES.get(type)?.colour ?? "";
        return line;
      }),
    );
  }

  #playersOf(moment) {
    const isStarving = (mark) => mark.type === MARK.STARVED && moment.secondsSince(mark) < STARVED_NOTE_SECONDS;
    const starving = new Set(moment.marks.filter(isStarving).map(({ player }) => player));
    const players = moment.entities
      .filter(({ kind }) => kind === PLAYER)
      .map(({ id, team, alive }) => {
        const values = moment.playerValues(id);
        return {
          ...moment.people.get(id),
          entity: id,
          team,
          name: moment.nameOf(id),
          scores: this.#game.scores.map((name) => values[name]),
          note: starving.has(id) ? "starved" : alive ? "" : "dead",
        };
      });
    return withRemarks(players);
  }
}
