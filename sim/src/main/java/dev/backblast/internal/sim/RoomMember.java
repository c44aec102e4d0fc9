package dev.backblast.internal.sim;

import dev.backblast.game.Member;
import dev.backblast.game.World;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A member, with what its world needs to play it. It outlasts its connections. */
public final class RoomMember implements Member {
    public static final int NO_SLOT = World.MAX_ENTITIES;

    /** What a member does in its room. */
    public enum Role {
        PLAYER,
        SPECTATOR,
        FILLER
    }

    private final Role role;
    private final long clientId;
    private final String name;
    private byte[] data;
    private @Nullable Supplier<Duration> roundTrip;

    InputSource source = InputSource.NEUTRAL;
    int slot = NO_SLOT;

    @Nullable
    Row row;

    /** For a spectator: whose sight it is tied to. */
    @Nullable
    RoomMember followed;

    /** Why the rules have kicked it, until it is gone. */
    @Nullable
    String kickReason;

    public RoomMember(Role role, long clientId, String name, byte[] data) {
        this.role = role;
        this.clientId = clientId;
        this.name = name;
        this.data = data.clone();
    }

    /** Gives the member a connection. */
    public void connect(InputSource inputs, Supplier<Duration> measuredRoundTrip) {
        source = inputs;
        roundTrip = measuredRoundTrip;
    }

    /** Leaves the player standing neutral. */
    public void disconnect() {
        source = InputSource.NEUTRAL;
        roundTrip = null;
    }

    /** Takes the data of a newer token. */
    public void setData(byte[] newData) {
        data = newData.clone();
    }

    public int slot() {
        return slot;
    }

    /** The row of a member who is known to have one. */
    public Row row() {
        return Objects.requireNonNull(row, "the member has no player");
    }

    @Override
    public long clientId() {
        return clientId;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public byte[] data() {
        return data.clone();
    }

    @Override
    public Duration roundTrip() {
        return roundTrip == null ? Duration.ZERO : roundTrip.get();
    }

    @Override
    public @Nullable Row player() {
        return row;
    }

    @Override
    public boolean isSpectator() {
        return role == Role.SPECTATOR;
    }

    @Override
    public boolean isFiller() {
        return role == Role.FILLER;
    }

    @Override
    public boolean isConnected() {
        return roundTrip != null;
    }

    @Override
    public String toString() {
        return name;
    }
}
