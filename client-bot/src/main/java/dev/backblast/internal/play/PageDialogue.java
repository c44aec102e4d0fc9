package dev.backblast.internal.play;

import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.view.Json;
import dev.backblast.internal.text.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers one page's {@linkplain PageRequest requests}, on the pilot's thread. A malformed one gets no answer. */
final class PageDialogue {
    /** Sent before the first frame, in each room, and after a change. */
    record Settings(String link, String firstLink, Map<String, String> presets, List<Switches.Switch> mechanisms) {}

    /** Sent for each form. */
    record Answer(String form, @Nullable String error) {}

    private final Pilot pilot;
    private boolean greeted;
    private @Nullable FrameJson painter;

    PageDialogue(Pilot pilot) {
        this.pilot = pilot;
    }

    List<Json> answer(String json) {
        List<Json> replies = new ArrayList<>();
        PageRequest.parse(json).ifPresent(request -> answer(request, replies));
        return replies;
    }

    private void answer(PageRequest request, List<Json> replies) {
        String name = Objects.requireNonNullElse(request.name(), "");
        switch (String.valueOf(request.type())) {
            case "frame" -> frame(request, replies);
            case "release" -> pilot.letGo();
            case "join" -> pilot.join();
            case "link" -> {
                replies.add(attempt("link", () -> pilot.changeLink(Objects.requireNonNullElse(request.text(), ""))));
                replies.add(settings());
            }
            case "switch" -> {
                Stream.of(Mechanism.values())
                        .filter(mechanism -> mechanism.label().equals(name))
                        .forEach(mechanism -> pilot.switches().set(mechanism, request.on()));
                replies.add(settings());
            }
            case "command" -> {
                Map<String, String> typed = Objects.requireNonNullElse(request.values(), Map.of());
                replies.add(attempt("command:" + name, () -> CommandForm.send(playing(), name, typed)));
            }
            default -> {}
        }
    }

    private void frame(PageRequest request, List<Json> replies) {
        if (!greeted) {
            greeted = true;
            replies.add(settings());
        }
        pilot.frame(request.hands(), request.timeNanos());
        LinkedClient client = pilot.client();
        Json frame = new Json()
                .put("type", "frame")
                .put("state", client.core().state())
                .put("progress", client.core().progress())
                .put("reason", client.endReason())
                .put("silence_ms", client.silence().millis())
                .put("silence_cause", client.silence().cause());
        if (client.core().hasSession()) {
            if (painter == null || !painter.paints(client.core().session())) {
                painter = new FrameJson(client.core().session(), client.happenings());
                replies.add(settings());
                replies.add(painter.game());
            }
            painter.addPicture(frame, pilot.switches().predicts());
        }
        replies.add(frame);
    }

    private ClientSession playing() {
        return pilot.session().orElseThrow(() -> new UsageException("you are not in a game"));
    }

    private Json settings() {
        List<Switches.Switch> switches =
                Stream.of(Mechanism.values()).map(pilot.switches()::read).toList();
        return typed(new Settings(pilot.link().toString(), pilot.firstLink().toString(), LinkSpec.presets(), switches));
    }

    /** A record's components, and its name as the {@code type}. */
    static Json typed(Object record) {
        return new Json(record).put("type", record.getClass().getSimpleName().toLowerCase(Locale.ROOT));
    }

    private static Json attempt(String form, Runnable change) {
        try {
            change.run();
            return typed(new Answer(form, null));
        } catch (UsageException e) {
            return typed(new Answer(form, e.getMessage()));
        }
    }
}
