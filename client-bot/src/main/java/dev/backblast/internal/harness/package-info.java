/** What the swarm and the kit both run on: a network in virtual or real time, a local server, and tokens. */
@NullMarked
package dev.backblast.internal.harness;

import org.jspecify.annotations.NullMarked;
