/** How long a run warms up once its bots are in, and how long it is then measured. */
record Schedule(int warmUpSeconds, int measuredSeconds) {}
