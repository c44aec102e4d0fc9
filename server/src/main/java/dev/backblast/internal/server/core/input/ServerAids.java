package dev.backblast.internal.server.core.input;

/**
 * The allowances that a server makes for one player's link. Only a caller in the server's own process can withdraw
 * them, as {@code play} does for show: no message leads here.
 *
 * @param adaptiveBuffer without it, inputs are played at their median arrival
 * @param leniency without it, the limiter is as strict as the client's
 * @param lagCompensation without it, a projectile has no head start
 * @param rewind without it, a shot is judged in the present
 */
public record ServerAids(boolean adaptiveBuffer, boolean leniency, boolean lagCompensation, boolean rewind) {}
