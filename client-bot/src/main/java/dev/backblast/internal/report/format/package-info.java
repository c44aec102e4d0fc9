/** A run's report as people and programs read it: terminal, JSON, JUnit XML and HTML. */
@NullMarked
package dev.backblast.internal.report.format;

import org.jspecify.annotations.NullMarked;
