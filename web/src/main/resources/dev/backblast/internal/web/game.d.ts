// The JavaScript API. TypeDeclarations replaces these names with those of one game's schema.

export type PlayerKind = string;
export type Action = string;
export type Input = Record<string, number>;
export type RoomState = Record<string, number>;
export type Entities = Record<string, Record<string, number>>;
export type Events = Record<string, Record<string, number | string>>;
export type Commands = Record<string, Record<string, number | string>>;

// The rest is the same for every game.

/**
 * Opens a connection, and resolves once a transport is open. The client then joins its room while it is updated. If no
 * transport opens, it rejects with an error whose message is for the player.
 */
export function connect(ticket: Ticket | string, options?: Options): Promise<Client>;

/** What a matchmaker or `/ticket` gives. It lets one client in once. */
export interface Ticket {
  /** The connect token, in Base64. */
  token: string;
  /** The server's web endpoint, as HOST:PORT. */
  web: string;
  /** Those of the server's own certificates, in hex. There are none if it has one that browsers trust. */
  hashes?: string[];
}

export type Transport = "webtransport" | "websocket";
export type State = "connecting" | "playing" | "ended";

export interface Options {
  /** "auto", the default, takes WebSocket only where WebTransport fails. */
  transport?: Transport | "auto";
  /** Input packets a second, from 5 to 240. The default is 60. */
  inputRate?: number;
  /** How many milliseconds in the past other players are drawn, up to 2,000. The default is 100. */
  backTime?: number;
  /** Whether each event is held until the scene shows its cause. The default is true. */
  eventsAtSceneTime?: boolean;
}

export interface Client {
  /** The one in use. */
  readonly transport: Transport;
  /** It is "connecting" again while the room changes its mode. */
  readonly state: State;
  /** For a loading screen: how much of the game's files has arrived, from 0 to 1. */
  readonly progress: number;
  /** The mode that is being loaded or played. It is empty for the server's own config. */
  readonly mode: string;
  /** Why the client has ended, in words for the player. Empty until it has. */
  readonly endReason: string;
  readonly controls: Controls;
  readonly scene: Scene;
  readonly stats: Stats;
  /** The game as the server has configured it, while the client is playing. Each change of mode brings a new one. */
  readonly game: Game | undefined;

  /**
   * Reads what has arrived, sends the inputs that are due, draws the scene and calls the listeners. Call it once a frame.
   * While nobody does, as in a hidden tab, the client updates itself.
   *
   * @param time the frame's time, as requestAnimationFrame gives it, which makes motion more even. By default it is now.
   */
  update(time?: number): State;

  /** Adds a listener, and returns the function that removes it. Add them as soon as `connect` has resolved. */
  on<Type extends keyof News>(type: Type, listener: (news: News[Type]) => void): () => void;

  /** Leaves the game. It resolves once the rules have had the commands that were under way, and the server is told. */
  close(): Promise<void>;
}

/** The player's input. Each field keeps its value until it is set again, or the tab is hidden. */
export interface Controls {
  /** A number is rounded, and an angle wraps around. Any other value outside its field's range throws. */
  set(field: keyof Input, value: number | boolean): void;
  get(field: keyof Input): number;
  /** Lets go of everything: each field that is not sticky gets its initial value. */
  release(): void;
  /** Starts an action if it may start, and says whether it did. Call it on every frame while the trigger is held. */
  trigger(action: Action): boolean;
  /** Whether `trigger` would start the action now. */
  ready(action: Action): boolean;
  /** The milliseconds left of the action's cooldown. */
  readyIn(action: Action): number;
  /** Sends a command, which the rules get exactly once and in order. It throws unless `canSend`. */
  send<Kind extends keyof Commands>(command: Kind, values?: Partial<Commands[Kind]>): void;
  canSend(command: keyof Commands): boolean;
}

/** What to draw on this frame: what is predicted in the present, and all else a moment in the past. It is empty while connecting. */
export interface Scene {
  /** A spectator's is a dead one with the id 0. */
  readonly self: Entity<PlayerKind>;
  /** The other players in sight, living and dead. */
  readonly others: Entity<PlayerKind>[];
  entities<Kind extends keyof Entities>(kind: Kind): Entity<Kind>[];
  /** The room-wide fields. */
  readonly state: Readonly<RoomState>;
  /** The names of all the room's players by id, those out of sight included. */
  readonly players: ReadonlyMap<number, string>;
  /** A player's name, or an empty string. It is the player's own text, so show it as text. */
  name(id: number): string;
  readonly spectating: boolean;
  /** The server tick at which all that is not predicted is drawn. */
  readonly tick: number;
  /** The server tick at which the own player and all else that is predicted are drawn. */
  readonly selfTick: number;
  /** The id in this scene of the entity that a field or an event names. It differs only for your own launches. */
  drawnId(id: number): number;
}

/** An entity on this frame. Its place is in the game's units, and y grows up the screen. */
export interface Entity<Kind extends keyof Entities = keyof Entities> {
  readonly id: number;
  readonly kind: Kind;
  readonly alive: boolean;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** Reads a field, before the next update. A player also answers for the input's fields. */
  get(field: keyof Entities[Kind] | (Kind extends PlayerKind ? keyof Input : never)): number;
}

export interface Stats {
  /** In milliseconds, less the wait in the server's buffer. */
  roundTrip: number;
  /** The milliseconds that the server adds to this player's inputs to hide their jitter. */
  bufferDepth: number;
  /** The share of the server's last 256 packets that was lost, from 0 to 1. */
  loss: number;
  /** The milliseconds since anything came from the server. */
  silence: number;
  snapshots: number;
  /** Snapshots in which anything predicted differed at all from the prediction. */
  mismatches: number;
  /** Corrections of the own player's place. */
  rollbacks: number;
  /** Ticks on which the server had no input of this player's. It tells that once a second. */
  starvedTicks: number;
}

/** A game's event or a command, whose `kind` tells the type of its `values`. */
export type Message<Kinds> = { [Kind in keyof Kinds]: { kind: Kind; values: Kinds[Kind] } }[keyof Kinds];

/** What listeners hear, each piece exactly once and in order. */
export interface News {
  /** It comes for the players already in the room too, and for the own one. */
  playerJoined: { id: number; name: string };
  playerLeft: { id: number };
  /** It comes once for each action that was triggered. */
  actionSettled: { action: Action; outcome: "done" | "void" | "refused" | "lost" };
  /** The cue for another player's firing animation. Cues are left out on a link with a backlog. */
  acted: { id: number; action: Action; tick: number };
  event: Message<Events> & { tick: number };
  /** Play has ended before the rules were known to have had this command. */
  commandLost: Message<Commands>;
  /** The room starts afresh under this mode. Its players will join anew, with new ids. */
  modeChanging: { mode: string };
  /** The server will disconnect the player after so many milliseconds. */
  serverClosing: { timeLeft: number };
  /** It is the last news. */
  ended: { reason: string };
}

export interface Game {
  name: string;
  tickRate: number;
  unitsPerMetre: number;
  input: Record<keyof Input, Range>;
  kinds: { [Kind in keyof Entities]: Shape & { fields: Record<keyof Entities[Kind], Range> } };
  state: Record<keyof RoomState, Range>;
  events: { [Kind in keyof Events]: { fields: Record<keyof Events[Kind], Range> } };
  commands: { [Kind in keyof Commands]: { fields: Record<keyof Commands[Kind], Range>; perSecond: number } };
  /** The player's fields that belong on a scoreboard. */
  scores: (keyof Entities[PlayerKind])[];
  /** The schema's, in milliseconds. */
  cooldowns: Record<Action, number>;
  scenery: (Shape & { style: string; x: number; y: number })[];
}

export interface Range {
  min: number;
  /** A text's is its most bytes of UTF-8. */
  max: number;
  initial: number;
  /** Whether it wraps around. */
  angle: boolean;
  /** Whether an input keeps its value when the player lets go. */
  sticky: boolean;
}

/** It is centred on its entity's or scenery's place. */
export interface Shape {
  round: boolean;
  width: number;
  height: number;
}
