package dev.backblast.internal.server.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewerGateTest {
    private static final String SECRET = "correct:horse battery";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "localhost:9400, 200",
        "127.0.0.1:9400, 200",
        "[::1]:9400, 200",
        "rebound.example:9400, 403",
        "127.0.0.1.rebound.example, 403",
        "localhost.rebound.example, 403"
    })
    void onLoopbackOnlyALoopbackNameOpensTheView(String host, int status) {
        assertThat(status(new ViewerGate(true, null), "Host", host)).isEqualTo(status);
    }

    @Test
    void offLoopbackTheViewIsShutWithoutASecret() {
        assertThat(status(new ViewerGate(false, null), "Host", "localhost")).isEqualTo(403);
    }

    @Test
    void aSecretIsAskedOfEveryoneAsPasswordOrBearerToken() throws IOException {
        ViewerGate gate = new ViewerGate(true, AdminSecret.read(write("\uFEFF" + SECRET + "\r\n")));

        assertThat(status(gate, "Authorization", basic("anyone:" + SECRET))).isEqualTo(200);
        assertThat(status(gate, "Authorization", "Bearer " + SECRET)).isEqualTo(200);
        assertThat(status(gate, "Authorization", basic("anyone:"))).isEqualTo(401);
        assertThat(status(gate, "Authorization", "Bearer " + SECRET + "!")).isEqualTo(401);
        assertThat(status(gate, "Authorization", "Basic %%%")).isEqualTo(401);
        assertThat(status(gate, "Host", "localhost")).isEqualTo(401);
    }

    @Test
    void aPersonIsAskedForThePasswordAndThePagesScriptIsNot() throws IOException {
        ViewerGate gate = new ViewerGate(true, AdminSecret.read(write(SECRET)));
        HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/");
        assertThat(gate.refusal(request).orElseThrow().headers().get("WWW-Authenticate"))
                .startsWith("Basic");

        request.headers().set("X-Requested-With", "fetch");
        assertThat(gate.refusal(request).orElseThrow().headers().get("WWW-Authenticate"))
                .startsWith("Bearer");
    }

    @Test
    void aShortSecretIsRefusedWithoutBeingShown() {
        assertThatThrownBy(() -> AdminSecret.read(write("hunter2")))
                .hasMessageContaining("at least 16 characters")
                .hasMessageNotContaining("hunter2");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("secret"), text);
    }

    private static String basic(String pair) {
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8));
    }

    private static int status(ViewerGate gate, String header, String value) {
        HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/");
        request.headers().set(header, value);
        return gate.refusal(request).map(response -> response.status().code()).orElse(200);
    }
}
