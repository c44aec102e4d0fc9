/** Where bots get their connect tokens: minted with the server's key, or fetched from a matchmaker. */
@NullMarked
package dev.backblast.internal.swarm.token;

import org.jspecify.annotations.NullMarked;
