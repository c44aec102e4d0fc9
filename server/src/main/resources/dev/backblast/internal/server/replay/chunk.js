// Decodes the chunks of a recording, which Block.java and ChunkEncoder.java lay out. Their checksums have been checked.

export const SERVER_TRACK = 0;

// The types of marks, and how a bot came to draw a row.
export const MARK = { PRESENT: 0, JOINED: 1, LEFT: 2, EVENT: 3, ACTED: 4, GHOST_SHOT: 5, STARVED: 6, ROLLBACK: 7, ANIMATED: 8, CLOSED: 9 };
export const SOURCE = { INTERPOLATED: 0, EXTRAPOLATED: 1, FROZEN: 2, OWN: 3, PRIMARY: 4, SECONDARY: 5, PREDICTED: 6 };

export const HEADER_BYTES = 31;
const LAG_STEPS = 256;
const MAX_FRAMES = 1 << 16;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function headerOf(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  return {
    track: view.getUint16(1),
    firstTick: Number(view.getBigInt64(3)),
    lastTick: Number(view.getBigInt64(11)),
    blockBytes: HEADER_BYTES + view.getUint32(19),
  };
}

// Gives { marks, frames }. A frame is { tick, sceneTick, rows() }, and a row { kind, id, life, values }, where `kind`
// counts from 0, and the room's own row has the one after the last entity's.
export async function decodeChunk(block, tickRate) {
  const { firstTick, blockBytes } = headerOf(block);
  const packed = new Response(block.subarray(HEADER_BYTES, blockBytes)).body;
  const plain = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  const input = new Input(new Uint8Array(plain));

  const marks = input.list(() => ({
    tick: firstTick + input.unsigned(),
    type: input.unsigned(),
    player: input.unsigned(),
    index: input.unsigned(),
    numbers: input.list(() => input.signed()),
    texts: input.list(() => input.text()),
  }));
  const count = input.unsigned();
  const [ticks, lags] = [input.series(count), input.series(count)];
  const runs = [];
  for (let code = input.unsigned(); code !== 0; code = input.unsigned()) runs.push(readRun(input, code - 1, tickRate));

  const frames = Array.from(ticks, (tick, frame) => ({
    tick: firstTick + tick,
    sceneTick: firstTick + tick - lags[frame] / LAG_STEPS,
    rows: () => runs.filter(({ first, length }) => frame >= first && frame < first + length).map((run) => rowOf(run, frame)),
  }));
  return { marks, frames };
}

function readRun(input, kind, tickRate) {
  const [id, first, length] = [input.unsigned(), input.unsigned(), input.unsigned()];
  const columns = input.list(() => {
    const velocity = input.unsigned() - 1;
    return { velocity, scale: velocity < 0 ? 0 : input.unsigned(), series: input.series(length) };
  });
  for (const { velocity, scale, series } of columns.filter(({ velocity }) => velocity >= 0)) {
    for (let i = 1, travelled = 0; i < length; i++) {
      travelled = (travelled + Math.trunc((columns[velocity].series[i] * scale) / tickRate)) | 0;
      series[i] += travelled;
    }
  }
  return { kind, id, first, length, columns };
}

function rowOf({ kind, id, first, columns }, frame) {
  const [life, ...values] = columns.map(({ series }) => series[frame - first]);
  return { kind, id, life, values };
}

class Input {
  #bytes;
  #at = 0;

  constructor(bytes) {
    this.#bytes = bytes;
  }

  unsigned() {
    for (let value = 0, shift = 0; this.#at < this.#bytes.length; shift += 7) {
      const next = this.#bytes[this.#at++];
      value |= (next & 0x7f) << shift;
      if (next < 0x80) return value >>> 0;
    }
    throw new Error("a chunk is damaged");
  }

  signed() {
    const zigzag = this.unsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  text() {
    const length = this.unsigned();
    return utf8.decode(this.#bytes.subarray(this.#at, (this.#at += length)));
  }

  list(read) {
    const items = [];
    for (let left = this.unsigned(); left > 0; left--) items.push(read());
    return items;
  }

  series(length) {
    if (length > MAX_FRAMES) throw new Error("a chunk is damaged");
    const order = this.unsigned();
    const values = new Int32Array(length);
    for (let i = 0; i < length; i++) {
      values[i] = this.signed();
      if (values[i] === 0) i += this.unsigned();
    }
    for (let i = 2; order === 2 && i < length; i++) values[i] += values[i - 1];
    for (let i = 1; i < length; i++) values[i] += values[i - 1];
    return values;
  }
}
