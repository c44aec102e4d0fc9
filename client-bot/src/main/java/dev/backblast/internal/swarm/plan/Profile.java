package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.client.ClientSettings;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.netcode.UserData;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a group's bots play, as far as one source says: the flags, a scenario's top level, or one of its groups. */
public record Profile(
        @Nullable String behavior,
        @Nullable LinkSpec uplink,
        @Nullable LinkSpec downlink,
        @Nullable Integer inputRate,
        @Nullable Duration interpBackTime,
        @Nullable Duration churn,
        @Nullable String room) {

    public static final Profile EMPTY = new Profile(null, null, null, null, null, null, null);

    private static final Duration MIN_CHURN = Duration.ofSeconds(1);

    public static Duration parseBackTime(String text) {
        Duration backTime = Durations.parse(text);
        if (backTime.compareTo(ClientSettings.MAX_BACK_TIME) > 0) {
            throw new UsageException(
                    "the back time is at most " + Durations.format(ClientSettings.MAX_BACK_TIME) + ", not " + text);
        }
        return backTime;
    }

    public static Duration parseChurn(String text) {
        Duration stay = Durations.parse(text);
        if (!stay.isZero() && stay.compareTo(MIN_CHURN) < 0) {
            throw new UsageException("a bot stays for at least " + Durations.format(MIN_CHURN) + ", not " + text);
        }
        return stay;
    }

    public static String parseRoom(String text) {
        return new UserData(text, "").room();
    }

    /** This profile, with whatever it leaves open taken from another. */
    public Profile over(Profile base) {
        return new Profile(
                either(behavior, base.behavior),
                either(uplink, base.uplink),
                either(downlink, base.downlink),
                either(inputRate, base.inputRate),
                either(interpBackTime, base.interpBackTime),
                either(churn, base.churn),
                either(room, base.room));
    }

    /** Fills what is still open with the defaults. */
    Group toGroup(String name, int weight, String defaultBehavior) {
        return new Group(
                name,
                weight,
                Objects.requireNonNullElse(behavior, defaultBehavior),
                Objects.requireNonNullElse(uplink, LinkSpec.NONE),
                Objects.requireNonNullElse(downlink, LinkSpec.NONE),
                Objects.requireNonNullElse(inputRate, ClientSettings.DEFAULTS.inputRate()),
                Objects.requireNonNullElse(interpBackTime, ClientSettings.DEFAULTS.backTime()),
                Objects.requireNonNullElse(churn, Duration.ZERO),
                Objects.requireNonNullElse(room, ""));
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return first != null ? first : second;
    }
}
