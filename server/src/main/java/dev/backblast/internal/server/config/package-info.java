/** The table of settings, and how defaults, a file, variables and flags are laid over each other. */
@NullMarked
package dev.backblast.internal.server.config;

import org.jspecify.annotations.NullMarked;
