/** Opens a recording, and shows it on a page that is served or works offline. The page decodes the frames. */
@NullMarked
package dev.backblast.internal.server.replay;

import org.jspecify.annotations.NullMarked;
