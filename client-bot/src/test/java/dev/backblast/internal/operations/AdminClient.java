package dev.backblast.internal.operations;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Asks an admin port, as a probe or Prometheus would. */
final class AdminClient {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI base;

    AdminClient(String url) {
        base = URI.create(url);
    }

    CompletableFuture<HttpResponse<String>> ask(String path) {
        HttpRequest request = HttpRequest.newBuilder(base.resolve(path))
                .timeout(Duration.ofMinutes(1))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    }

    int status(String path) {
        return ask(path).join().statusCode();
    }

    /** A sample such as {@code shots_total{outcome="spawned"}}, or NaN while the server has no answer. */
    double metric(String name) {
        String prefix = "backblast_" + name + " ";
        return ask("/metrics")
                .join()
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(prefix.length())))
                .findFirst()
                .orElse(Double.NaN);
    }
}
