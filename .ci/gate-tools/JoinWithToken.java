import dev.backblast.arena.ArenaFactory;
import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Joins an arena as a game would, and saves the room as the server's live view then has it.
 *
 * <p>Usage: {@code JoinWithToken TOKEN_FILE ADMIN_PORT JSON_FILE}
 */
final class JoinWithToken {
    public static void main(String[] args) throws Exception {
        byte[] token = Files.readAllBytes(Path.of(args[0]));
        try (GameClient client = GameClient.connect(token, new ArenaFactory(), new ClientListener() {})) {
            for (int frame = 0; client.update() != ClientState.PLAYING; frame++) {
                if (client.state() == ClientState.ENDED || frame > 2000) {
                    throw new IllegalStateException("the token did not get its player in: " + client.endReason());
                }
                Thread.sleep(10);
            }
            URI room = URI.create("http://127.0.0.1:" + args[1] + "/live/room");
            try (InputStream json = room.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                Files.copy(json, Path.of(args[2]));
            }
        }
    }
}
