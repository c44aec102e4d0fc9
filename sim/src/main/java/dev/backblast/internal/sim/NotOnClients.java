package dev.backblast.internal.sim;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks what only a server or a backend runs, in a module that clients ship too. It may use Java that Android 8 lacks:
 * Animal Sniffer passes over it, and {@code ArchitectureTest} proves that no client reaches it.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface NotOnClients {}
