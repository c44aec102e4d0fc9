package dev.backblast.internal.server.core;

/** What a room's rules have reported. No other room has the same {@code match}, though one may have the same name. */
public record Result(String match, String room, String text) {}
