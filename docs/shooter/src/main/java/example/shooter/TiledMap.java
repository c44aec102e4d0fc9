package example.shooter;

import dev.backblast.game.Config;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A map as the Tiled editor saves it, in tiles of a metre around the door. A browser runs this too, and has no XML parser. */
final class TiledMap {
    private static final int TILE = 1000;
    private static final Pattern LAYER =
            Pattern.compile("<layer [^>]*?name=\"([^\"]*)\"[^>]*>.*?<data([^>]*)>([^<]*)<", Pattern.DOTALL);

    private TiledMap() {}

    /** The solids of the file that a key names: each tile in its layers "walls" and "crates". */
    static List<Box> read(Config config, String key) {
        List<Box> solids = new ArrayList<>();
        Matcher layer = LAYER.matcher(new String(config.file(key), StandardCharsets.UTF_8));
        while (layer.find()) {
            boolean walls = layer.group(1).equalsIgnoreCase("walls");
            if (!walls && !layer.group(1).equalsIgnoreCase("crates")) {
                continue;
            }
            String[] rows = layer.group(3).trim().split("\\s+", -1);
            if (!layer.group(2).contains("\"csv\"") || rows[0].isEmpty()) {
                throw config.error(key, "must be a map of fixed size, with CSV as its tile layer format");
            } else if (rows.length * TILE > 2 * Level.NORTH || tilesOf(rows[0]).length * TILE > 2 * Level.EAST) {
                throw config.error(key, "has room for 48 by 32 tiles");
            }
            for (int row = 0; row < rows.length; row++) {
                int y = (rows.length - 1 - 2 * row) * TILE / 2;
                addRow(tilesOf(rows[row]), y, walls ? Level.WALL_HEIGHT : Level.CRATE_HEIGHT, solids);
            }
        }
        if (solids.isEmpty()) {
            throw config.error(key, "must be a TMX map with tiles in a layer named walls or crates");
        }
        return solids;
    }

    private static String[] tilesOf(String row) {
        return row.split(",", 0); // Zero drops what follows the comma that ends a row.
    }

    /** Tiles that stand side by side make one box. */
    private static void addRow(String[] tiles, int y, int height, List<Box> solids) {
        for (int first = 0, end = 0; end <= tiles.length; end++) {
            if (end == tiles.length || tiles[end].equals("0")) {
                if (end > first) {
                    Point foot = new Point((first + end - tiles.length) * TILE / 2, y, 0);
                    solids.add(Box.standing(foot, (end - first) * TILE, TILE, height));
                }
                first = end + 1;
            }
        }
    }
}
