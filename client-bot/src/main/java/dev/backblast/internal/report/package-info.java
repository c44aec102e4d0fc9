/** What players experienced: measurements that add up exactly, and the metrics that come from them. */
@NullMarked
package dev.backblast.internal.report;

import org.jspecify.annotations.NullMarked;
