// The replay page: it opens the recording, keeps track of who is picked, and draws the tick that the transport is at.

import { byId, element, setText } from "./dom.js";
import { openRecording } from "./footage.js";
import { Moment } from "./moment.js";
import { Panel } from "./panel.js";
import { OUTLINES, pictureOf } from "./picture.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

const ADDRESS_MS = 300; // Browsers refuse a page that changes its address on every frame.
const SERVER_COLOUR = "#8d9ab3";

const showProblem = (problem) => setText(byId("notice"), `The recording cannot be shown: ${problem.message}`);

class Replay {
  #overview;
  #footage;
  #transport;
  #timeline;
  #stage;
  #panel;
  #player;
  #bot;
  #moment;
  #picture;
  #lastFrameMs;
  #keptHash;

  constructor({ overview, footage }) {
    const pickPlayer = (id) => this.#pickPlayer(id);
    this.#overview = overview;
    this.#footage = footage;
    this.#transport = new Transport(overview);
    this.#timeline = new Timeline(overview, this.#transport);
    this.#stage = new Stage(byId("stage"), overview.game, { explorable: true, onPick: pickPlayer });
    this.#panel = new Panel(overview, (tick) => this.#transport.timeOf(tick), pickPlayer);
    this.#showHeader();
    this.#listenForKeys();
    if (!this.#followAddress()) {
      if (overview.failure) this.#transport.seek(overview.last_tick);
      else this.#transport.toggle();
      this.#pick(overview.failure && overview.bots.find((bot) => this.#isAround(bot)));
    }
    addEventListener("hashchange", () => this.#followAddress());
    setInterval(() => this.#keepAddress(), ADDRESS_MS);
    requestAnimationFrame((nowMs) => this.#frame(nowMs));
  }

  // The address holds the time and the pick, as in #t=12.5&bot=bots-3, so that it outlasts a reload and can be shared.
  #followAddress() {
    const wishes = new URLSearchParams(location.hash.slice(1));
    const seconds = parseFloat(wishes.get("t"));
    if (!Number.isFinite(seconds)) return false;
    this.#transport.pauseAt(this.#transport.tickOf(seconds));
    const bot = this.#nearest(this.#overview.bots.filter(({ name }) => name === wishes.get("bot")));
    this.#pick(bot, bot?.player ?? (Number(wishes.get("player")) || undefined));
    return true;
  }

  #keepAddress() {
    const t = Number(this.#transport.secondsOf(this.#transport.tick).toFixed(4));
    const pick = this.#bot ? { bot: this.#bot.name } : this.#player && { player: this.#player };
    const hash = `#${new URLSearchParams({ t, ...pick })}`;
    if (hash !== this.#keptHash) history.replaceState(null, "", (this.#keptHash = hash));
  }

  #showHeader() {
    const { game, room, mode, bots, cut_short, first_tick, last_tick } = this.#overview;
    setText(byId("subject"), [game.name, mode, room].filter(Boolean).join(" · "));
    document.title = `${room} · Backblast replay`;
    byId("cut").hidden = !cut_short;
    byId("bot-choice").hidden = bots.length === 0;
    const isThroughout = (bot) => bot.first_tick - first_tick < game.tick_rate && last_tick - bot.last_tick < game.tick_rate;
    const labelOf = (bot) => (isThroughout(bot) ? bot.name : `${bot.name}, from ${this.#transport.timeOf(bot.first_tick)}`);
    byId("bots").append(element("option", {}, "no bot"), ...bots.map((bot) => element("option", {}, labelOf(bot))));
    byId("bots").onchange = () => this.#pickBot(bots[byId("bots").selectedIndex - 1]);
    byId("line-up").onchange = () => (this.#moment = undefined);
    const keyOf = ({ colour, meaning }, className = "") => {
      const key = element("li", { className }, meaning);
      key.style.setProperty("--key", colour);
      return key;
    };
    const server = keyOf({ colour: SERVER_COLOUR, meaning: "on the server" }, "solid");
    byId("legend").append(server, ...Array.from(OUTLINES.values(), (outline) => keyOf(outline)));
  }

  #listenForKeys() {
    const { bots } = this.#overview;
    const keys = {
      ...this.#transport.keys,
      n: () => this.#timeline.goToTrouble(1),
      p: () => this.#timeline.goToTrouble(-1),
      b: () => this.#pickBot(bots[bots.indexOf(this.#bot) + 1]),
    };
    addEventListener("keydown", (event) => {
      const action = keys[event.key.toLowerCase()];
      const pressesAControl = event.key === " " && event.target.matches("button, input");
      if (!action || pressesAControl || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action(event);
    });
    // A control that was clicked would otherwise take the space bar for itself.
    addEventListener("click", (event) => event.detail > 0 && document.activeElement.matches("button, input") && document.activeElement.blur());
  }

  #pickPlayer(id) {
    this.#pick(this.#nearest(this.#overview.bots.filter(({ player }) => player === id)), id);
  }

  // A player who came back has a track for each stay, so the one that is nearest in time is taken.
  #nearest(tracks) {
    const { tick } = this.#transport;
    const away = (bot) => Math.max(bot.first_tick - tick, tick - bot.last_tick);
    return tracks.sort((a, b) => away(a) - away(b))[0];
  }

  #pickBot(bot) {
    if (bot && !this.#isAround(bot)) this.#transport.seek(bot.first_tick);
    this.#pick(bot);
  }

  // A bot's last frame may be a little older than the server's.
  #isAround({ first_tick, last_tick }) {
    return this.#transport.tick >= first_tick && this.#transport.tick <= last_tick + this.#overview.game.tick_rate;
  }

  #pick(bot, player = bot?.player) {
    [this.#bot, this.#player, this.#moment] = [bot, player, undefined];
    byId("bots").selectedIndex = this.#overview.bots.indexOf(bot) + 1;
    byId("legend").hidden = byId("line-up-choice").hidden = !bot;
    this.#timeline.showLanesOf(bot?.player);
  }

  #frame(nowMs) {
    // The clock waits while footage is being loaded.
    if (this.#moment?.tick === this.#transport.tick) this.#transport.advance((nowMs - this.#lastFrameMs) / 1000);
    this.#lastFrameMs = nowMs;
    const { tick } = this.#transport;
    if (this.#moment?.tick !== tick) {
      this.#timeline.showPlayhead(tick);
      this.#show(tick);
    }
    this.#stage.draw(this.#picture);
    requestAnimationFrame((laterMs) => this.#frame(laterMs));
  }

  #show(tick) {
    try {
      this.#moment = Moment.at(tick, this.#bot, this.#overview, this.#footage);
      if (!this.#moment) return;
      this.#picture = pictureOf(this.#moment, this.#player, byId("line-up").checked);
      this.#panel.show(this.#moment, this.#player);
      this.#transport.showDrawn(tick);
      setText(byId("notice"), "");
    } catch (problem) {
      showProblem(problem);
    }
  }
}

openRecording().then((recording) => new Replay(recording)).catch(showProblem);
