package dev.backblast.internal.server.launch;

import dev.backblast.internal.text.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads settings from {@code BACKBLAST_*} environment variables. */
final class Variables {
    private Variables() {}

    /** An empty variable counts as unset, and a list is separated by commas. */
    static Configuration read(List<Setting<?>> table, Map<String, String> environment) {
        Configuration read = Configuration.EMPTY;
        for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
            String name = variable.getKey();
            String value = variable.getValue().strip();
            if (name.startsWith(Setting.VARIABLE_PREFIX) && !value.isEmpty() && !isServiceLink(name, value)) {
                Setting<?> setting = Names.find("variable", name, table, Setting::variable);
                List<String> texts = setting.arity() == Setting.Arity.MANY
                        ? Arrays.stream(value.split(",")).map(String::strip).toList()
                        : List.of(value);
                read = read.with(setting, texts, name);
            }
        }
        return read;
    }

    /** Kubernetes gives every pod such variables for each Service whose name starts with "backblast". */
    private static boolean isServiceLink(String name, String value) {
        return name.matches(".*_(SERVICE_HOST|SERVICE_PORT(_.+)?|PORT_\\d+_(TCP|UDP|SCTP)(_.+)?)")
                || (name.endsWith("_PORT") && value.matches("(tcp|udp|sctp)://.*"));
    }
}
