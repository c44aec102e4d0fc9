package dev.backblast.internal.server.core.world;

import dev.backblast.game.Member;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Somebody's place in a room, and all that must outlast their connections. */
public final class RoomMember implements Member {
    /** What a member does in its room. */
    public enum Role {
        PLAYER,
        SPECTATOR,
        FILLER
    }

    private final Role role;
    private final long clientId;
    private final String name;
    private final Allowance allowance;
    private final CommandQueue commands;
    private byte[] data;
    private boolean connected;

    /** Its entities that are in the room, oldest first. */
    final List<Row> launched = new ArrayList<>(0);

    InputSource source = InputSource.NEUTRAL;
    int slot = Frame.NO_SLOT;

    /** Where the ids of what it makes come from. */
    int lane = Lots.ROOM_LANE;

    @Nullable
    Row row;

    /** For a spectator: whose sight it is tied to. */
    @Nullable
    RoomMember followed;

    /** For a spectator: whether the rules show it everything. */
    boolean seesAll;

    /** It has left, and is removed once the rules have had its commands. */
    boolean leaving;

    /** The rules' mark on a member that they have kicked. The world removes its player, and the room its connection. */
    @Nullable
    String kickReason;

    public RoomMember(LoadedGame game, Role role, long clientId, String name, byte[] data) {
        this.role = role;
        this.clientId = clientId;
        this.name = name;
        this.allowance = new Allowance(game);
        this.commands = new CommandQueue(allowance);
        this.data = data.clone();
    }

    /** The same person in the next world, where it has done nothing yet. */
    public RoomMember afresh(LoadedGame game) {
        return new RoomMember(game, role, clientId, name, data);
    }

    /** Whether it is a person who has not left. */
    public boolean stays() {
        return !isFiller() && !leaving;
    }

    public void connect(InputSource inputs) {
        source = inputs;
        connected = true;
        leaving = false;
        commands.restart();
    }

    /** Leaves the player standing neutral. */
    public void disconnect() {
        source = InputSource.NEUTRAL;
        connected = false;
    }

    /** Takes the data of a newer token. */
    public void setData(byte[] newData) {
        data = newData.clone();
    }

    public Allowance allowance() {
        return allowance;
    }

    public CommandQueue commands() {
        return commands;
    }

    public @Nullable String kickReason() {
        return kickReason;
    }

    public boolean hasLaunched() {
        return !launched.isEmpty();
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
        return source.roundTrip();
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
        return connected;
    }

    @Override
    public String toString() {
        return name;
    }
}
