package dev.backblast.internal.message;

/** What the server made of one rise of a shot counter. */
public enum Verdict {
    /** The action took place: in the arena, a rocket was made. */
    SPAWNED(0),
    /** The life in which it was triggered had ended, or the game did not allow the action. */
    VOID(1),
    /** It came too early, and could not wait: the server has no leniency, or the client is not honest. */
    REFUSED(2),
    /** The input that carried it never arrived. */
    LOST(3);

    private final int code;

    Verdict(int code) {
        this.code = code;
    }

    /** Its number on the wire, from 0 to 3. */
    public int code() {
        return code;
    }
}
