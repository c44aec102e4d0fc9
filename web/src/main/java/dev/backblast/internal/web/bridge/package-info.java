/** Runs only in a browser: the client's core, as the JavaScript API calls it. {@code core.d.ts} has the same names. */
@NullMarked
package dev.backblast.internal.web.bridge;

import org.jspecify.annotations.NullMarked;
