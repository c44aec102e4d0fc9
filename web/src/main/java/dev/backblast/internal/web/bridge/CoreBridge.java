package dev.backblast.internal.web.bridge;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientOptions;
import dev.backblast.game.GameFactory;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.InputLimits;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.ConnectToken;
import dev.backblast.internal.play.Happenings;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int8Array;

/** One connection's {@link ClientCore}. JavaScript brings its datagrams and the time. */
public final class CoreBridge {
    private final ClientListener news;
    private final Tallies tallies = new Tallies();
    private final ClientCore core;
    private final ControlsBridge controls;
    private @Nullable Happenings forPage;

    CoreBridge(
            ConnectToken token,
            GameFactory game,
            ClientOptions options,
            CoreExports.Sender sender,
            CoreExports.Emitter emitter,
            long nowNanos) {
        news = new NewsBridge(emitter);
        core = new ClientCore(
                token,
                SharedGame.forPerson(game),
                options,
                InputLimits.HONEST,
                this::tell,
                tallies,
                (server, data, length) -> sender.send(Int8Array.fromJavaArray(Arrays.copyOf(data, length))),
                nowNanos);
        controls = new ControlsBridge(core);
    }

    @JSExport
    public void receive(Int8Array datagram, double nowMillis) {
        core.receive(null, datagram.copyToJavaArray(), datagram.getLength(), JsValues.nanos(nowMillis));
    }

    @JSExport
    public void turn(double nowMillis) {
        core.turn(JsValues.nanos(nowMillis));
        controls.setEarlyValues();
    }

    @JSExport
    public void leave(double nowMillis) {
        core.leave(JsValues.nanos(nowMillis));
    }

    @JSExport
    public void fail(String reason, double nowMillis) {
        core.fail(reason, JsValues.nanos(nowMillis));
    }

    @JSExport
    public boolean hasHungUp() {
        return core.hasHungUp();
    }

    @JSExport
    public String state() {
        return switch (core.state()) {
            case CONNECTING -> "connecting";
            case PLAYING -> "playing";
            case ENDED -> "ended";
        };
    }

    @JSExport
    public double progress() {
        return core.progress();
    }

    @JSExport
    public String mode() {
        return core.mode();
    }

    @JSExport
    public String endReason() {
        return core.endReason();
    }

    @JSExport
    public JSObject stats() {
        return JsValues.of(tallies.of(core));
    }

    @JSExport
    public @Nullable JSObject game() {
        return core.hasSession() ? JsValues.of(GameFacts.of(core.session().game())) : null;
    }

    @JSExport
    public ControlsBridge controls() {
        return controls;
    }

    @JSExport
    public SceneBridge scene() {
        return new SceneBridge(core);
    }

    /** For the ready page, which asks before the first turn. */
    @JSExport
    public PageBridge page() {
        forPage = new Happenings();
        tallies.passOnTo(forPage);
        return new PageBridge(core, forPage);
    }

    private void tell(Consumer<ClientListener> call) {
        call.accept(news);
        call.accept(controls.ears);
        if (forPage != null) {
            call.accept(forPage);
        }
    }
}
