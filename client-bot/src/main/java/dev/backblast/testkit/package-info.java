/** A server and bots in one process, in virtual time or over real UDP, for integration tests. Supported API. */
@NullMarked
package dev.backblast.testkit;

import org.jspecify.annotations.NullMarked;
