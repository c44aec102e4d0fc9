package dev.backblast.internal.text;

import java.util.Map;

/**
 * A config file, parsed.
 *
 * @param file its name in messages
 * @param textHash tells one text from another in reports. It is zero where there is no text, as on a client.
 */
public record ConfigTree(String file, Map<String, ConfigValue> entries, int textHash) {
    public static final ConfigTree EMPTY = new ConfigTree("game config", Map.of(), 0);

    /** A fresh reader of the top table. */
    public ConfigTable read() {
        return new ConfigTable(file, "", new ConfigValue.Table(1, entries));
    }
}
