/** What a load run is asked to do: groups of bots, stages and thresholds, from flags or a TOML file. */
@NullMarked
package dev.backblast.internal.swarm.plan;

import org.jspecify.annotations.NullMarked;
