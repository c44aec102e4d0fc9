// What the pages know of an entity. stage.js lists its properties.

export const PLAYER = 0; // Its place among the game's kinds.

const TEAM_COLOURS = ["#f87171", "#60a5fa", "#4ade80", "#facc15"];
const KIND_COLOURS = ["#fdba74", "#fde047", "#7dd3fc", "#f0abfc"];
const TURN = 2 * Math.PI;

// Steps of the golden angle keep neighbouring numbers apart on the colour wheel.
const spreadColour = (index) => `hsl(${(25 + index * 137.5) % 360} 80% 70%)`;

// Ids are scattered, so players get their colours in the order in which a page meets them.
const turns = new Map();
const turnOf = (id) => turns.get(id) ?? turns.set(id, turns.size).get(id);

export function colourOf({ kind = PLAYER, id, team }) {
  if (team !== undefined) return TEAM_COLOURS[team] ?? spreadColour(team);
  return kind === PLAYER ? spreadColour(turnOf(id)) : KIND_COLOURS[(kind - 1) % KIND_COLOURS.length];
}

// An entity a share of the way from one state to the next. It turns the shorter way round.
export function between(from, to, share) {
  const mixed = { ...from };
  for (const axis of ["x", "y", "z"]) {
    if (axis in from) mixed[axis] += (to[axis] - from[axis]) * share;
  }
  if ("angle" in from) {
    const turn = to.angle - from.angle;
    mixed.angle += (turn - TURN * Math.round(turn / TURN)) * share;
  }
  return mixed;
}

// The field that says where an entity faces. A player's input may have one of the same name, which comes first.
export function angleField(game, kind) {
  const { fields, angle } = game.kinds[kind];
  const candidates = kind === PLAYER ? [...game.input.fields, ...fields] : fields;
  return candidates.find(({ name, interpolation }) => name === angle && interpolation === "angle");
}

// What GameJson.entity makes of the same state. `values` are the integers of the kind's fields in order, and for a
// player then those of the input.
export function entityOf(game, kind, id, alive, values) {
  const { fields: own, dimensions, health, team } = game.kinds[kind];
  const fields = kind === PLAYER ? [...own, ...game.input.fields] : own;
  const read = (name, use) => {
    const index = fields.findIndex((field) => field.name === name);
    if (index >= 0) use(values[index], fields[index]);
  };
  const metres = (units) => units / game.units_per_metre;
  const entity = { id, kind, alive, x: metres(values[0]), y: metres(values[1]) };
  if (dimensions === 3) entity.z = metres(values[2]);
  if (kind !== PLAYER) {
    read(own[0].velocity, (value) => (entity.vx = metres(value * own[0].velocity_scale)));
    read(own[1].velocity, (value) => (entity.vy = metres(value * own[1].velocity_scale)));
  }
  const angle = angleField(game, kind);
  if (angle) entity.angle = (TURN * values[fields.indexOf(angle)]) / (angle.max + 1);
  read(health, (value, { min, max, initial, visibility }) => {
    if (visibility === "everyone" || value !== initial) entity.health = (value - min) / (max - min);
  });
  read(team, (value, { min }) => (entity.team = value - min));
  return entity;
}
