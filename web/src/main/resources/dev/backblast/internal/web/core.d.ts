// What TeaVM makes of the package `bridge`. Times are milliseconds on the clock of `performance.now()`.

import type { Controls, Game, Scene, State, Stats } from "./game.js";

export const core: {
  start(
    token: Int8Array,
    inputRate: number,
    backTime: number,
    eventsAtSceneTime: boolean,
    send: (datagram: Int8Array<ArrayBuffer>) => void,
    emit: (type: string, news: object) => void,
    now: number,
  ): Core;
};

export interface Core {
  receive(datagram: Int8Array, now: number): void;
  turn(now: number): void;
  leave(now: number): void;
  fail(reason: string, now: number): void;
  hasHungUp(): boolean;
  state(): State;
  progress(): number;
  mode(): string;
  endReason(): string;
  stats(): Omit<Stats, "silence">;
  game(): Game | null;
  controls(): Controls;
  scene(): Scene;
  page(): Page;
}

export interface Page {
  takeGame(): import("./cockpit.js").GameMessage | null;
  steer(keys: string[], bearing: number, seconds: number): void;
  frame(): Omit<import("./cockpit.js").Frame, "silence_ms">;
  forgetCues(): void;
  command(name: string, form: Record<string, string>): string;
}
