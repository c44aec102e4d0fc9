// Rooms of 16 that step 60 times a second and send 20 patches of quantised fields. The game is movement only, with no
// rockets and no encryption. load.mjs starts this, and asks for its counts.
import { Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';

const WIDTH = 4000;
const HEIGHT = 2000;
const LEFT = 1;
const JET = 4;
const INPUT_MESSAGE = 0;

const Player = schema(
  {
    x: t.uint16(),
    y: t.uint16(),
    vx: t.int16(),
    vy: t.int16(),
    aim: t.uint16(),
    fuel: t.uint8(),
    health: t.uint8(),
    buttons: t.uint8(),
  },
  'Player',
);
const State = schema({ players: t.map(Player) }, 'State');

const counts = { steps: 0, inputs: 0 };
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function move(body) {
  const jetting = body.buttons & JET && body.fuel > 0.01;
  body.vx = clamp(body.vx + (body.buttons & LEFT ? -0.4 : 0.4), -5, 5);
  body.vy = clamp(body.vy + (jetting ? -0.4 : 0.3), -8, 8);
  body.fuel = clamp(body.fuel + (jetting ? -0.006 : 0.006), 0, 1);
  body.x = clamp(body.x + body.vx, 0, WIDTH);
  body.y = clamp(body.y + body.vy, 0, HEIGHT);
  if (body.y === 0 || body.y === HEIGHT) body.vy = 0;
}

function publish(body) {
  const player = body.player;
  const isHit = Math.random() < 1 / 120;
  if (isHit) player.health = player.health > 20 ? player.health - 20 : 100;
  player.x = Math.round(body.x * 8);
  player.y = Math.round(body.y * 8);
  player.vx = Math.round(body.vx * 16);
  player.vy = Math.round(body.vy * 16);
  player.aim = body.aim;
  player.fuel = Math.round(body.fuel * 255);
  player.buttons = body.buttons;
}

class Arena extends Room {
  maxClients = 16;
  patchRate = 50;
  state = new State();
  bodies = new Map();

  onCreate() {
    this.onMessageBytes(INPUT_MESSAGE, (client, bytes) => {
      const body = this.bodies.get(client.sessionId);
      body.buttons = bytes[2];
      body.aim = bytes[3] | (bytes[4] << 8);
      counts.inputs++;
    });
    this.setFixedTimestep(() => {
      for (const body of this.bodies.values()) {
        move(body);
        publish(body);
        counts.steps++;
      }
    }, 60);
  }

  onJoin(client) {
    const player = new Player();
    player.health = 100;
    this.state.players.set(client.sessionId, player);
    const [x, y] = [Math.random() * WIDTH, Math.random() * HEIGHT];
    this.bodies.set(client.sessionId, { player, x, y, vx: 0, vy: 0, aim: 0, fuel: 1, buttons: LEFT });
  }

  onLeave(client) {
    this.state.players.delete(client.sessionId);
    this.bodies.delete(client.sessionId);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('arena', Arena);
await server.listen(0, '127.0.0.1');

process.on('message', () => process.send(counts));
process.on('disconnect', () => process.exit());
process.send({ port: transport.server.address().port });
