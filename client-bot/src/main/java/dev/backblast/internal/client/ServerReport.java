package dev.backblast.internal.client;

import java.util.List;

/**
 * What the server counted for one client between two of its reports.
 *
 * @param tickNanos the length of a tick
 * @param ticks server ticks since the previous report
 * @param steps movement steps that the player was given
 * @param starvedTicks ticks on which there was no input to play
 * @param inputsByWait at index i, how many of the inputs played had waited i ticks
 * @param ticksByDepth at index i, on how many ticks the buffer's target depth was i ticks
 * @param tickMeanMicros the mean time that the server's recent ticks took; zero in virtual time
 * @param tickMaxMicros the longest of them
 */
public record ServerReport(
        double tickNanos,
        long ticks,
        long steps,
        long starvedTicks,
        List<Long> inputsByWait,
        List<Long> ticksByDepth,
        int tickMeanMicros,
        int tickMaxMicros) {}
