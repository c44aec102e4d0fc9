// Turns a moment into what the stage draws: the server's entities solid, and the bot's as outlines over them.

import { MARK, SOURCE } from "./chunk.js";
import { PLAYER } from "./entities.js";
import { TROUBLES, ghostOf, placeOfEvent } from "./happenings.js";
import { MARK_SECONDS } from "./stage.js";

export const OUTLINES = new Map([
  [SOURCE.OWN, { colour: "#ffffff", meaning: "own player" }],
  [SOURCE.PREDICTED, { colour: "#f9a8d4", meaning: "predicted" }],
  [SOURCE.INTERPOLATED, { colour: "#67e8f9", meaning: "interpolated" }],
  [SOURCE.EXTRAPOLATED, { colour: "#fbbf24", meaning: "extrapolated" }],
  [SOURCE.FROZEN, { colour: "#f87171", meaning: "frozen" }],
  [SOURCE.PRIMARY, { colour: "#c084fc", meaning: "before rollback" }],
  [SOURCE.SECONDARY, { colour: "#4ade80", meaning: "after rollback" }],
]);

const TROUBLE_METRES = 1;

// With `linedUp`, the server's side is taken from the moment that the bot was drawing, so that only errors are left.
export function pictureOf(moment, followed, linedUp) {
  const filmed = Boolean(moment.drawnFrame);
  const atScene = filmed && linedUp ? moment.entitiesAtScene : undefined;
  const seen = new Set(moment.drawn.map(({ id }) => id));
  const entities = (atScene ?? moment.entities).map((entity) => ({
    ...entity,
    name: entity.kind === PLAYER ? moment.nameOf(entity.id) : undefined,
    faded: filmed && !seen.has(entity.id),
  }));
  const outlines = moment.drawn
    .filter(({ alive }) => alive)
    .map((drawn) => ({ ...drawn, colour: OUTLINES.get(drawn.source).colour, joinedTo: drawn.isContext ? undefined : drawn.id }));

  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const own = moment.drawn.find(({ source }) => source === SOURCE.OWN);
  const sceneSeconds = atScene ? moment.secondsSince({ tick: moment.drawnFrame.sceneTick }) : 0;
  const flashes = [];
  const marks = [];
  for (const mark of moment.marks.filter((each) => moment.secondsSince(each) < MARK_SECONDS + sceneSeconds)) {
    const age = moment.secondsSince(mark) - (mark.player === moment.bot?.player ? 0 : sceneSeconds);
    const subject = mark.type === MARK.ANIMATED ? own : byId.get(mark.player);
    if (mark.type === MARK.EVENT) {
      const place = placeOfEvent(mark, moment.game);
      if (place) marks.push({ ...place, age });
    } else if (subject && (mark.type === MARK.ACTED || mark.type === MARK.ANIMATED)) {
      flashes.push({ x: subject.x, y: subject.y, angle: subject.angle, age });
    } else if (subject && mark.type === MARK.GHOST_SHOT) {
      const { colour } = TROUBLES.get(mark.type);
      marks.push({ x: subject.x, y: subject.y, age, colour, radius: TROUBLE_METRES, label: `ghost shot: ${ghostOf(mark, moment)}` });
    }
  }
  return { entities, outlines, flashes, marks, follow: followed };
}
