// Asks the admin port, and puts each way in which that can fail into words.

const TIMEOUT_MS = 5000;

// Why the server gave no sample. `status` is a word or two, and the message a sentence or two.
export class Outage extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const REFUSALS = {
  401: ["Signed out", "The server has a new admin secret. Reload this page to enter it."],
  403: ["Refused", "The server no longer allows the live view here. It needs --admin-secret-file."],
  500: ["Server error", "The server could not describe the room. Its log has the cause."],
  503: ["Stalled", "The server is running, but its ticks have stalled or it has too many viewers."],
};

export class Feed {
  #heardAt;
  #draining = false;

  async sample(name) {
    const sample = await this.#get("live/room", { name });
    this.#heardAt = new Date();
    this.#draining = sample.draining;
    return sample;
  }

  game(mode) {
    return this.#get("live/game", { mode });
  }

  async #get(path, query) {
    // Built from the origin, since fetch refuses a URL that still holds a password.
    const url = new URL(`${path}?${new URLSearchParams(query)}`, location.origin + location.pathname);
    const options = { headers: { "X-Requested-With": "fetch" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch(url, options).catch(() => undefined);
    if (response && response.status in REFUSALS) throw new Outage(...REFUSALS[response.status]);
    const json = response?.ok ? await response.json().catch(() => undefined) : undefined;
    if (!json) throw this.#gone();
    return json;
  }

  #gone() {
    const last = this.#heardAt ? ` It last answered at ${this.#heardAt.toLocaleTimeString()}.` : "";
    return this.#draining
      ? new Outage("Shut down", `The server was draining, and has shut down.${last} This page resumes if it comes back.`)
      : new Outage("Offline", `The server has stopped or cannot be reached.${last} This page keeps trying.`);
  }
}
