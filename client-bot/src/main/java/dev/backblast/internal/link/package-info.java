/** A bad network in a box: seeded delay, jitter, loss, stalls, outages and recorded traces. */
@NullMarked
package dev.backblast.internal.link;

import org.jspecify.annotations.NullMarked;
