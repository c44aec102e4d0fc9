/** A client's inputs on their way in: the adaptive buffer that plays them, and the judge of their shots. */
@NullMarked
package dev.backblast.internal.server.core.input;

import org.jspecify.annotations.NullMarked;
