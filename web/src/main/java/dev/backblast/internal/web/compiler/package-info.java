/** Drives TeaVM, mends what it would get wrong, and explains what it cannot compile. */
@NullMarked
package dev.backblast.internal.web.compiler;

import org.jspecify.annotations.NullMarked;
