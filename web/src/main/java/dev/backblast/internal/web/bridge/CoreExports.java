package dev.backblast.internal.web.bridge;

import dev.backblast.client.ClientOptions;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.connection.ConnectToken;
import java.time.Duration;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int8Array;

/** Where the compiler starts. Across this boundary, times are milliseconds and names are those of the schema. */
public final class CoreExports {
    /** Takes a datagram, which is its to keep. */
    @JSFunctor
    public interface Sender extends JSObject {
        void send(Int8Array datagram);
    }

    /** Takes one piece of news for the game's listeners. */
    @JSFunctor
    public interface Emitter extends JSObject {
        void emit(String type, JSObject detail);
    }

    private CoreExports() {}

    @JSExport
    public static CoreBridge start(
            Int8Array token,
            int inputRate,
            double backTimeMillis,
            boolean eventsAtSceneTime,
            Sender sender,
            Emitter emitter,
            double nowMillis) {
        ClientOptions options = ClientOptions.defaults()
                .withInputRate(inputRate)
                .withBackTime(Duration.ofNanos(JsValues.nanos(backTimeMillis)))
                .withEventsAtSceneTime(eventsAtSceneTime);
        return new CoreBridge(
                ConnectToken.parse(token.copyToJavaArray()),
                game(),
                options,
                sender,
                emitter,
                JsValues.nanos(nowMillis));
    }

    /** The compiler writes this method's body. */
    private static GameFactory game() {
        throw new UnsupportedOperationException("this runs only in a browser");
    }
}
