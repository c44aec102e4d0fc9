/** Runs the production server from a program of your own. */
@NullMarked
package dev.backblast.server;

import org.jspecify.annotations.NullMarked;
