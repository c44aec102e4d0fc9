package dev.backblast.internal.web.bridge;

import dev.backblast.client.ClientState;
import dev.backblast.internal.client.ClientCore;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.play.CommandForm;
import dev.backblast.internal.play.FrameJson;
import dev.backblast.internal.play.Hands;
import dev.backblast.internal.play.Happenings;
import dev.backblast.internal.play.Steering;
import dev.backblast.internal.server.view.Json;
import dev.backblast.internal.text.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSMapLike;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSString;

/** Gives the ready page what {@code play} sends its own page over a socket, from the same classes. */
public final class PageBridge {
    private record Seated(Steering steering, FrameJson painter) {}

    private final ClientCore core;
    private final Happenings happenings;
    private @Nullable Seated seated;

    PageBridge(ClientCore core, Happenings happenings) {
        this.core = core;
        this.happenings = happenings;
    }

    /** The game and its keys, once for each mode, when the client has got into its room. Frames have pictures from then on. */
    @JSExport
    public @Nullable JSObject takeGame() {
        if (isSeated() || !core.hasSession()) {
            return null;
        }
        ClientSession session = core.session();
        seated = new Seated(new Steering(session), new FrameJson(session, happenings));
        return JsValues.of(seated.painter.game());
    }

    /** {@code bearing} is NaN until the player has aimed. */
    @JSExport
    public void steer(String[] keys, double bearing, double seconds) {
        if (seated != null && isSeated()) {
            OptionalDouble aimed = Double.isNaN(bearing) ? OptionalDouble.empty() : OptionalDouble.of(bearing);
            seated.steering.apply(new Hands(List.of(keys), aimed), seconds);
        }
    }

    @JSExport
    public JSObject frame() {
        Json frame = new Json()
                .put("state", core.state())
                .put("progress", core.progress())
                .put("reason", core.endReason());
        if (seated != null && isSeated()) {
            seated.painter.addPicture(frame, true);
        }
        return JsValues.of(frame);
    }

    @JSExport
    public void forgetCues() {
        happenings.forgetCues();
    }

    /** Returns what is wrong with a form, or else nothing. */
    @JSExport
    public String command(String name, JSMapLike<JSString> form) {
        Map<String, String> typed = new HashMap<>();
        for (String field : JSObjects.keys(form)) {
            typed.put(field, form.get(field).stringValue());
        }
        try {
            if (core.state() != ClientState.PLAYING) {
                return "you are not in a game";
            }
            CommandForm.send(core.session(), name, typed);
            return "";
        } catch (UsageException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private boolean isSeated() {
        return seated != null && core.hasSession() && seated.steering.works(core.session());
    }
}
