package dev.backblast.internal.web;

import dev.backblast.internal.play.DefaultKeys;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.cli.RunFailure;
import dev.backblast.internal.server.cli.TableCommand;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.GameOptions;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import dev.backblast.internal.web.compiler.JavaScriptCompiler;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

final class WebCommand extends TableCommand {
    private static final int MAX_LINES = 10;

    private static final Setting<Path> OUT = Setting.of(
                    "out", "FOLDER", Parsers::file, "Where to write game.js, game.d.ts and a page that plays them.")
            .withDefault("site");

    WebCommand() {
        super(
                "web",
                "Compile a game and its client to JavaScript, so that browsers can play it.",
                """
                backblast web --out site
                backblast web --game-jar target/my-game.jar --out site
                backblast server --web 127.0.0.1:8080 --web-root site --guests
                """,
                List.of(
                        OUT,
                        GameOptions.GAME,
                        GameOptions.GAME_JAR,
                        GameOptions.GAME_CONFIG.withHelp(
                                "Only for game.d.ts, if the schema's names depend on it. Players get the server's.")));
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        if (ModuleLayer.boot().findModule("java.xml").isEmpty()) {
            throw new UsageException("the compiler needs the module java.xml, which this Java runtime lacks");
        }
        LoadedGame game = GameOptions.loadGame(flags);
        DefaultKeys.complete(game.game()); // Bad hints would stop the page.
        Site site = new Site(flags.get(OUT));
        warn("compiling " + game.name() + "...");
        JavaScriptCompiler.Compiled compiled =
                JavaScriptCompiler.compileGame(game.factory().getClass());
        if (!compiled.errors().isEmpty()) {
            list(compiled.errors());
            throw new RunFailure(
                    "a browser cannot run that, so nothing was written; move it into the game's Rules, which only the server runs");
        }
        if (!compiled.warnings().isEmpty()) {
            list(compiled.warnings());
            warn("if movement depends on that, a player will be corrected now and then; Fixed is exact everywhere");
        }
        site.write(game, compiled.script()).forEach(out::println);
        String sameGame = List.of(GameOptions.GAME_JAR, GameOptions.GAME, GameOptions.GAME_CONFIG).stream()
                .flatMap(
                        setting -> flags.texts(setting).stream().map(text -> " " + setting.flag() + " " + quoted(text)))
                .collect(Collectors.joining());
        out.println("play it with: backblast server" + sameGame + " --web 127.0.0.1:8080 --web-root "
                + quoted(flags.get(OUT).toString()) + " --guests");
        out.flush();
        return Cli.OK;
    }

    private void list(List<String> findings) {
        findings.stream().limit(MAX_LINES).forEach(this::warn);
        if (findings.size() > MAX_LINES) {
            warn("and " + (findings.size() - MAX_LINES) + " more");
        }
    }

    private static String quoted(String word) {
        return word.contains(" ") ? '"' + word + '"' : word;
    }
}
