/** What a backend uses to issue the connect tokens that let its players in. Supported API. */
@NullMarked
package dev.backblast.token;

import org.jspecify.annotations.NullMarked;
