/** Who plays where: each connection's session, the rooms, and the players in them. */
@NullMarked
package dev.backblast.internal.server.core.session;

import org.jspecify.annotations.NullMarked;
