/** Runs a scenario: one orchestration of joins, churn, warm-up and settling, for real and virtual time alike. */
@NullMarked
package dev.backblast.internal.swarm;

import org.jspecify.annotations.NullMarked;
