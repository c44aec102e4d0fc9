/** The {@code web} command, and the files that it writes. Beside it are the JavaScript API and the ready page. */
@NullMarked
package dev.backblast.internal.web;

import org.jspecify.annotations.NullMarked;
