// What the marks of a recording mean, in words and places.

import { MARK } from "./chunk.js";
import { titleOf } from "./dom.js";

export const TROUBLES = new Map([
  [MARK.ROLLBACK, { title: "rollbacks", colour: "#c084fc" }],
  [MARK.GHOST_SHOT, { title: "ghost shots", colour: "#f87171" }],
  [MARK.STARVED, { title: "starved ticks", colour: "#fbbf24" }],
]);

// Troubles of a kind that are closer than this have one cause, such as a stall.
export const SPELL_GAP_SECONDS = 0.5;

const MAX_ID = 0xffff; // A field with this range is taken for an entity's id, if a player has it.
const SLIGHT_ROLLBACK_MM = 100;
const SLIGHT_STARVATION_SECONDS = 0.1;
const GHOST_CAUSES = ["came too early", "was lost on the way", "was never answered"];

function fieldsOfEvent({ index, numbers, texts }, game) {
  const [numbersLeft, textsLeft] = [[...numbers], [...texts]];
  return game.events[index].fields.map((field) => ({ ...field, value: (field.text ? textsLeft : numbersLeft).shift() }));
}

// An event with an x and a y happened there.
export function placeOfEvent(mark, game) {
  const fields = fieldsOfEvent(mark, game);
  const [x, y] = ["x", "y"].map((axis) => fields.find(({ name, text }) => name === axis && !text));
  return x && y && { x: x.value / game.units_per_metre, y: y.value / game.units_per_metre };
}

export const ghostOf = ({ player, index, numbers }, moment) =>
  `${moment.nameOf(player)}'s ${titleOf(moment.game.actions[index].name)} ${GHOST_CAUSES[numbers[0]]}`;

// The lines { tick, type, text } of the last seconds, oldest first, with one for each spell of a player's trouble. With a
// bot picked, the others' troubles are left out, as they are on the timeline.
export function journalOf(moment, seconds) {
  const spells = [];
  const latest = new Map();
  for (const mark of moment.marks.filter((each) => moment.secondsSince(each) < seconds)) {
    const isTrouble = TROUBLES.has(mark.type);
    if (isTrouble && moment.bot && mark.player !== moment.bot.player) continue;
    const key = [mark.type, mark.player, mark.index, mark.type === MARK.GHOST_SHOT && mark.numbers[0]].join();
    const goesOn = isTrouble && mark.tick - latest.get(key)?.at(-1).tick <= SPELL_GAP_SECONDS * moment.game.tick_rate;
    if (!goesOn) spells.push(latest.set(key, []).get(key));
    latest.get(key).push(mark);
  }
  return spells.map((marks) => ({ tick: marks[0].tick, type: marks[0].type, text: describe(marks, moment) })).filter(({ text }) => text);
}

// Undefined for what is slight, or what the stage or the scoreboard shows better.
function describe(marks, moment) {
  const [mark] = marks;
  const who = moment.nameOf(mark.player);
  switch (mark.type) {
    case MARK.JOINED:
      return `${who} joined`;
    case MARK.LEFT:
      return `${who} left`;
    case MARK.GHOST_SHOT:
      return `${marks.length > 1 ? `${marks.length} ghost shots` : "ghost shot"}: ${ghostOf(mark, moment)}`;
    case MARK.ROLLBACK: {
      const [millimetres, snapped] = [0, 1].map((i) => Math.max(...marks.map(({ numbers }) => numbers[i])));
      const size = `${marks.length > 1 ? `${marks.length} times, by up to` : "by"} ${(millimetres / 1000).toFixed(2)} m`;
      return millimetres >= SLIGHT_ROLLBACK_MM ? `${who} rolled back ${size}${snapped ? ", and snapped" : ""}` : undefined;
    }
    case MARK.STARVED: {
      const seconds = marks.length / moment.game.tick_rate;
      return seconds >= SLIGHT_STARVATION_SECONDS ? `the server had no input from ${who} for ${seconds.toFixed(1)} s` : undefined;
    }
    case MARK.CLOSED:
      return `the room closed: ${mark.texts[0]}`;
    case MARK.EVENT:
      return describeEvent(mark, moment);
    default:
      return undefined;
  }
}

function describeEvent(mark, moment) {
  const fields = fieldsOfEvent(mark, moment.game);
  if (placeOfEvent(mark, moment.game) && fields.every(({ name }) => ["x", "y", "z"].includes(name))) return undefined;
  const words = ({ name, max, text, value }) =>
    `${titleOf(name)} ${text ? `“${value}”` : max === MAX_ID && moment.people.has(value) && value ? moment.nameOf(value) : value}`;
  return [titleOf(moment.game.events[mark.index].name), fields.map(words).join(", ")].filter(Boolean).join(": ");
}
