/** Servers that a run brings along: one on loopback UDP, or one in virtual time. */
@NullMarked
package dev.backblast.internal.swarm.embedded;

import org.jspecify.annotations.NullMarked;
