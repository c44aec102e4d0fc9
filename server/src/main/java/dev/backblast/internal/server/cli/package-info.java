/** The server jar's commands, and what every Backblast command line shares. */
@NullMarked
package dev.backblast.internal.server.cli;

import org.jspecify.annotations.NullMarked;
