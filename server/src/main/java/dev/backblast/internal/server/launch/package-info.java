/** Turns what a person gives a command into a server's setup: flags, variables, files, keys and game jars. */
@NullMarked
package dev.backblast.internal.server.launch;

import org.jspecify.annotations.NullMarked;
