package dev.backblast.internal.starter;

import dev.backblast.game.GameFactory;
import dev.backblast.internal.server.cli.Cli;
import dev.backblast.internal.server.cli.TableCommand;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Games;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.UsageException;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Starts a game's project, and tells what to type next. */
public final class NewCommand extends TableCommand {
    private static final String NAME_RULE =
            "up to 32 lower-case letters, digits, hyphens and underscores, starting with a letter or a digit";
    private static final Setting<String> NAME = Setting.of(
                    "name", "NAME", text -> text, "The name of the game and of its folder: " + NAME_RULE + ".")
            .asOperands();

    private final Supplier<Template> template;
    private final Path parent;
    private final String launcher;

    public NewCommand() {
        this(Template::packed, Path.of(""), System.getenv().getOrDefault("LAUNCHER_COMMAND", "backblast"));
    }

    /** The launcher is what a person types to run Backblast from any folder. */
    NewCommand(Supplier<Template> template, Path parent, String launcher) {
        super(
                "new",
                "Writes a small working game, with a bot, tests and a scenario, as a Maven project in a new folder.",
                "backblast new my-game\n",
                List.of(NAME));
        this.template = template;
        this.parent = parent;
        this.launcher = launcher;
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        String name = checkedName(flags.texts(NAME));
        NewFolder.write(parent.resolve(name), template.get().filesOf(name));
        out.printf("Wrote a game into the folder %s. Build it and play it:%n%n", name);
        out.printf("  cd %s%n  mvn package%n", name);
        out.printf("  %s play --game-jar target/%s.jar%n%n", quoted(launcher), name);
        out.println("Its README.md says how to test it, and how to put it in a browser.");
        out.flush();
        return Cli.OK;
    }

    private static String checkedName(List<String> words) {
        String name = String.join(" ", words);
        if (!LoadedGame.isName(name)) {
            throw new UsageException("'" + name + "' cannot name a game; use " + NAME_RULE + ", such as my-game");
        }
        if (Games.services(GameFactory.class, Games.class.getClassLoader()).stream()
                .anyMatch(game -> game.name().equals(name))) {
            throw new UsageException("'" + name + "' is a built-in game; choose another name");
        }
        return name;
    }

    private static String quoted(String path) {
        if (path.matches("[\\w./-]+|\\w:[\\w.\\\\-]+")) {
            return path;
        }
        return File.separatorChar == '/' ? "'" + path.replace("'", "'\\''") + "'" : '"' + path + '"';
    }
}
