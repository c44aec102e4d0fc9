/** The record of a load run: results by group and over time, thresholds, the verdict, and merging. */
@NullMarked
package dev.backblast.internal.report;

import org.jspecify.annotations.NullMarked;
