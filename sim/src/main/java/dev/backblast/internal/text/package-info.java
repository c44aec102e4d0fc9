/** Reads what people write: durations, names and TOML, with errors that name the cause. */
@NullMarked
package dev.backblast.internal.text;

import org.jspecify.annotations.NullMarked;
