package dev.backblast.internal.operations;

import dev.backblast.internal.server.admin.ResultStatus;

/** Results that fare as a test says. */
public record FixedResults(int waiting, long fellBack, boolean isFailing) implements ResultStatus {
    public static final FixedResults NONE = new FixedResults(0, 0, false);
}
