package dev.backblast.internal.harness;

import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.connection.WebAddress;
import org.jspecify.annotations.Nullable;

/** A token, and where a browser would show it, if its source knows that. */
public record Ticket(ConnectToken token, @Nullable WebAddress web) {}
