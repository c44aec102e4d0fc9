/** Puts a whole server together, for the command and for a program that embeds it. */
@NullMarked
package dev.backblast.internal.server.service;

import org.jspecify.annotations.NullMarked;
