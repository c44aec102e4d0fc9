/** What the live view, {@code replay} and {@code play} share: one renderer, and the JSON that it draws. */
@NullMarked
package dev.backblast.internal.server.view;

import org.jspecify.annotations.NullMarked;
