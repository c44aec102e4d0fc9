/** The authority, without I/O: its settings, its tick schedule and its counters. One thread owns it and all below it. */
@NullMarked
package dev.backblast.internal.server.core;

import org.jspecify.annotations.NullMarked;
