/** What players experience: the meter that watches a client from outside, and the sums and metrics that it yields. */
@NullMarked
package dev.backblast.internal.measure;

import org.jspecify.annotations.NullMarked;
