package dev.backblast.internal.server.web;

import java.time.Instant;
import java.util.List;

/** Where a web endpoint's certificates come from. One thread at a time asks. */
interface Certificates {
    /** The one to use now. It is the same object until it changes. */
    Identity current(Instant now);

    /** What tickets must list, as of the last call of {@link #current}. */
    List<String> hashes();
}
