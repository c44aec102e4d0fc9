package dev.backblast.internal.play;

import com.google.gson.JsonObject;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.text.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers one page's {@linkplain PageRequest requests}, on the pilot's thread. A malformed one gets no answer.
 *
 * <pre>
 * settings   the link and the switches: before the first frame, and after a change
 * game       the schema and the keys: before the first frame in each room
 * frame      for each that was asked for
 * answer     to a form, with the error if there was one
 * </pre>
 */
final class PageDialogue {
    private final Pilot pilot;
    private boolean greeted;
    private @Nullable FrameJson painter;

    PageDialogue(Pilot pilot) {
        this.pilot = pilot;
    }

    static JsonObject message(String type) {
        JsonObject json = new JsonObject();
        json.addProperty("type", type);
        return json;
    }

    List<JsonObject> answer(String json) {
        return PageRequest.parse(json).map(this::answer).orElse(List.of());
    }

    List<JsonObject> letGo() {
        pilot.client().letGo();
        return List.of();
    }

    private List<JsonObject> answer(PageRequest request) {
        String name = Objects.requireNonNullElse(request.name(), "");
        return switch (String.valueOf(request.type())) {
            case "frame" -> frame(request);
            case "release" -> letGo();
            case "link" -> {
                String text = Objects.requireNonNullElse(request.text(), "");
                yield List.of(attempt("link", () -> pilot.changeLink(text)), settings());
            }
            case "switch" -> {
                Stream.of(Mechanism.values())
                        .filter(mechanism -> mechanism.label().equals(name))
                        .forEach(mechanism -> pilot.set(mechanism, request.on()));
                yield List.of(settings());
            }
            case "command" -> {
                Map<String, String> typed = Objects.requireNonNullElse(request.values(), Map.of());
                yield List.of(attempt("command:" + name, () -> CommandForm.send(playing(), name, typed)));
            }
            case "join" -> {
                pilot.join();
                yield List.of();
            }
            default -> List.of();
        };
    }

    private List<JsonObject> frame(PageRequest request) {
        List<JsonObject> replies = new ArrayList<>();
        if (!greeted) {
            greeted = true;
            replies.add(settings());
        }
        pilot.frame(request.hands(), request.timeNanos());
        LinkedClient client = pilot.client();
        JsonObject frame = message("frame");
        frame.addProperty("state", client.core().state().name().toLowerCase(Locale.ROOT));
        frame.addProperty("reason", client.endReason());
        if (client.core().hasPlayed()) {
            if (painter == null || !painter.paints(client)) {
                painter = new FrameJson(client);
                replies.add(painter.game());
            }
            painter.addPicture(frame, pilot.isOn(Mechanism.PREDICTION));
        }
        replies.add(frame);
        return replies;
    }

    private ClientSession playing() {
        return pilot.session().orElseThrow(() -> new UsageException("you are not in a game"));
    }

    private JsonObject settings() {
        JsonObject presets = new JsonObject();
        LinkSpec.presets().forEach(presets::addProperty);
        JsonObject json = message("settings");
        json.addProperty("link", pilot.link().toString());
        json.addProperty("first_link", pilot.firstLink().toString());
        json.add("presets", presets);
        json.add("mechanisms", GameJson.array(List.of(Mechanism.values()), this::mechanism));
        return json;
    }

    private JsonObject mechanism(Mechanism mechanism) {
        JsonObject json = new JsonObject();
        json.addProperty("name", mechanism.label());
        json.addProperty("help", mechanism.help);
        json.addProperty("on", pilot.isOn(mechanism));
        pilot.lock(mechanism).ifPresent(reason -> json.addProperty("lock", reason));
        return json;
    }

    private static JsonObject attempt(String form, Runnable change) {
        JsonObject json = message("answer");
        json.addProperty("form", form);
        try {
            change.run();
        } catch (UsageException e) {
            json.addProperty("error", e.getMessage());
        }
        return json;
    }
}
