package dev.backblast.internal.text;

import java.util.List;
import java.util.Map;

/** A value of a parsed config file. A client is sent these, and so needs no parser. */
public sealed interface ConfigValue {
    /** How many tables and lists may lie within each other. Whatever walks a tree may therefore recurse. */
    int MAX_DEPTH = 128;

    /** Where its key stands in the file, or it itself if it is in a list. */
    int line();

    /** A string, number, boolean or date. Its reader decides what the text means. */
    record Scalar(int line, String text) implements ConfigValue {}

    record Array(int line, List<ConfigValue> elements) implements ConfigValue {}

    /** Its keys are as they were written, and in that order. */
    record Table(int line, Map<String, ConfigValue> entries) implements ConfigValue {}
}
