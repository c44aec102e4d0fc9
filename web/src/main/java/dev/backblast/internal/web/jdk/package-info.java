/** Runs only in a browser: what TeaVM lacks of Java, or computes otherwise. */
@NullMarked
package dev.backblast.internal.web.jdk;

import org.jspecify.annotations.NullMarked;
