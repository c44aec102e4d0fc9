package example.shooter;

import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;

/** The commands that clients send to the rules, and the events that come back. */
public final class Messages {
    public static final Field SIDE = Field.of("side", 0, 1);
    public static final Kind PICK_TEAM = Kind.command("pick_team", SIDE);
    public static final Kind BUY_GRENADE = Kind.command("buy_grenade");
    public static final Kind BUY_ARMOUR = Kind.command("buy_armour");
    public static final Field LINE = Field.text("line", 120);
    public static final Kind SAY = Kind.command("say", LINE);

    // A line of chat goes to the speaker's team.
    public static final Field SPEAKER = Field.of("speaker", 0, EntityView.MAX_ID);
    public static final Field WORDS = Field.text("words", 120);
    public static final Kind CHAT = Kind.event("chat", SPEAKER, WORDS);

    // The cue for a hit marker goes to the attacker alone.
    public static final Kind HIT = Kind.event("hit");

    // Everybody hears of a kill.
    public static final Field KILLER = Field.of("killer", 0, EntityView.MAX_ID);
    public static final Field VICTIM = Field.of("victim", 0, EntityView.MAX_ID);
    public static final Kind KILL = Kind.event("kill", KILLER, VICTIM);

    // What became of a purchase or a change of team goes to the one who asked.
    public static final Field RULING = Field.text("ruling", 80);
    public static final Kind REFEREE = Kind.event("referee", RULING);

    private Messages() {}
}
