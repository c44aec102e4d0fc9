// What the marks of a recording mean, in words and places.

import { MARK } from "./chunk.js";
import { titleOf } from "./dom.js";

export const TROUBLES = new Map([
  [MARK.ROLLBACK, { title: "rollbacks", colour: "#c084fc" }],
  [MARK.GHOST_SHOT, { title: "ghost shots", colour: "#f87171" }],
  [MARK.STARVED, { title: "starved ticks", colour: "#fbbf24" }],
]);

const MAX_ID = 0xffff; // A field with this range is taken for an entity's id, if a player has it.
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

// A line for the journal, or undefined for what the stage or the scoreboard shows better.
export function describe(mark, moment) {
  const who = moment.nameOf(mark.player);
  switch (mark.type) {
    case MARK.JOINED:
      return `${who} joined`;
    case MARK.LEFT:
      return `${who} left`;
    case MARK.GHOST_SHOT:
      return `ghost shot: ${who}'s ${titleOf(moment.game.actions[mark.index].name)} ${GHOST_CAUSES[mark.numbers[0]]}`;
    case MARK.ROLLBACK:
      return `${who} rolled back by ${(mark.numbers[0] / 1000).toFixed(2)} m${mark.numbers[1] ? ", and snapped" : ""}`;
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
