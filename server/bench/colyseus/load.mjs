// node load.mjs PLAYERS WARMUP_SECONDS MEASURED_SECONDS
// Starts server.mjs on the first core, plays on it at 30 inputs a second, and prints what that cost it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

// The SDK then uses its own 'ws' dependency, whose messages can be counted.
delete globalThis.WebSocket;
const { Client } = await import('@colyseus/sdk');

const INPUTS_PER_SECOND = 30;
const INPUT_MESSAGE = 0;
const MICROS_PER_CLOCK_TICK = 10_000;

const [players, warmUpSeconds, measuredSeconds] = process.argv.slice(2).map(Number);
const received = { bytes: 0, patches: 0 };

async function join(port) {
  const room = await new Client(`ws://127.0.0.1:${port}`).joinOrCreate('arena');
  room.connection.transport.ws.on('message', (data) => {
    received.bytes += data.byteLength;
    received.patches++;
  });
  return { room, buttons: 1, aim: 0, turn: 0 };
}

function sendInput(bot, number) {
  const changesItsMind = Math.random() < 1 / 15;
  if (changesItsMind) {
    bot.buttons = (Math.random() < 0.5 ? 1 : 2) | ((Math.random() * 16) << 2);
    bot.turn = (Math.random() - 0.5) * 32;
  }
  bot.aim = (bot.aim + bot.turn + 1024) % 1024;
  bot.room.sendBytes(INPUT_MESSAGE, Uint8Array.of(number, number >> 8, bot.buttons, bot.aim, bot.aim >> 8));
}

// The bots take turns, so that their inputs are spread evenly over time.
function play(bots) {
  const startMillis = performance.now();
  let sent = 0;
  setInterval(() => {
    const due = ((performance.now() - startMillis) * bots.length * INPUTS_PER_SECOND) / 1000;
    for (; sent < due; sent++) sendInput(bots[sent % bots.length], sent);
  }, 1);
}

function cpuMicros(pid) {
  const [userTicks, systemTicks] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return (Number(userTicks) + Number(systemTicks)) * MICROS_PER_CLOCK_TICK;
}

async function sample(server) {
  server.send('counts');
  const [counts] = await once(server, 'message');
  const cpu = { serverMicros: cpuMicros(server.pid), loadMicros: cpuMicros(process.pid) };
  return { ...counts, ...received, ...cpu, millis: performance.now() };
}

const server = spawn('taskset', ['-c', '0', process.execPath, `${import.meta.dirname}/server.mjs`], {
  stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
});
server.on('exit', () => {
  throw new Error('the server ended early');
});
const [{ port }] = await once(server, 'message');
const bots = [];
while (bots.length < players) bots.push(await join(port));
play(bots);

await sleep(warmUpSeconds * 1000);
const before = await sample(server);
await sleep(measuredSeconds * 1000);
const after = await sample(server);

const perSecond = (key) => (after[key] - before[key]) / ((after.millis - before.millis) / 1000);
const perPlayer = (key) => (perSecond(key) / players).toFixed(1);
const coreShare = (key) => `${(perSecond(key) / 10_000).toFixed(0)}%`;
console.log(
  `colyseus players=${players} rooms=${new Set(bots.map((bot) => bot.room.roomId)).size}`,
  `us/player-s=${perPlayer('serverMicros')} downB/s=${perPlayer('bytes')}`,
  `server-core=${coreShare('serverMicros')} load-core=${coreShare('loadMicros')}`,
  `patches/s=${perPlayer('patches')} inputs/s=${perPlayer('inputs')} steps/s=${perPlayer('steps')}`,
);
process.exit(); // The server ends when its channel to us closes.
