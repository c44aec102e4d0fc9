import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints JSON files as lines that a shell can compare, such as {@code thresholds[0].passed = true}. */
final class JsonLeaves {
    public static void main(String[] files) throws IOException {
        for (String file : files) {
            print("", JsonParser.parseString(Files.readString(Path.of(file))));
        }
    }

    private static void print(String path, JsonElement json) {
        if (json.isJsonObject()) {
            System.out.println(path + " = {}");
            json.getAsJsonObject()
                    .asMap()
                    .forEach((key, value) -> print(path.isEmpty() ? key : path + "." + key, value));
        } else if (json.isJsonArray()) {
            System.out.println(path + " = []");
            for (int i = 0; i < json.getAsJsonArray().size(); i++) {
                print(path + "[" + i + "]", json.getAsJsonArray().get(i));
            }
        } else if (json.isJsonPrimitive() && json.getAsJsonPrimitive().isNumber()) {
            // 3 and 3.0 are the same figure.
            System.out.println(
                    path + " = " + json.getAsBigDecimal().stripTrailingZeros().toPlainString());
        } else {
            System.out.println(path + " = " + json);
        }
    }
}
