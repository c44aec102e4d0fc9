package dev.backblast.game;

/**
 * What a game tells the {@code play} command beyond its schema. The live view and recordings draw by it too. Whatever it
 * leaves out gets a default, and none of it is sent or compared between client and server. Implemented by Backblast only.
 *
 * <p>A key is named as on a US keyboard: {@code A} to {@code Z}, {@code 0} to {@code 9}, {@code Space}, {@code Shift},
 * {@code Enter}, {@code Up}, {@code Down}, {@code Left}, {@code Right}, {@code Mouse1} or {@code Mouse2}. It may be
 * given several jobs, and a job several keys.
 */
public interface PlayHints {
    /** Gives an input field a value while the key is down. A {@linkplain Field#sticky sticky} one then keeps it. */
    PlayHints hold(String key, Field input, int value);

    /** Changes a sticky input field by so much each second while the key is down. */
    PlayHints turn(String key, Field input, int perSecond);

    /** Triggers an action, as often as its cooldown allows while the key is down. */
    PlayHints trigger(String key, Action action);

    /** Sends a command that has no fields, or puts the cursor in the form of one that has. */
    PlayHints command(String key, Kind command);

    /** Points an {@linkplain Field#angle angle} of the input from the player to the mouse. */
    PlayHints aim(Field input);

    /** Names the player's field that is drawn as a health bar. */
    PlayHints health(Field field);

    /** Names the player's field by which players are coloured. */
    PlayHints team(Field field);

    /** Gives each value of a field a word, from its least up, which pages show in place of the number. */
    PlayHints words(Field field, String... words);
}
