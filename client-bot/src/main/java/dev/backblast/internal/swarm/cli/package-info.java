/** The bots jar's commands: swarm, simulate and merge. */
@NullMarked
package dev.backblast.internal.swarm.cli;

import org.jspecify.annotations.NullMarked;
