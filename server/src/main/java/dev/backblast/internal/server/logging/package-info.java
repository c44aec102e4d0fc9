/** Sets Logback up for the runnable jars: text or JSON on standard error, off the caller's thread, and bounded. */
@NullMarked
package dev.backblast.internal.server.logging;

import org.jspecify.annotations.NullMarked;
