package dev.backblast.internal.play;

import dev.backblast.internal.browser.Browser;

/** Opens the page, and watches what it hands the renderer. */
final class PageProbe {
    private PageProbe() {}

    /** From then on, the page's {@code drawn} is the last picture, and {@code own()} the own player in it. */
    static void sitDown(Browser browser, String url) {
        browser.visit(url);
        browser.script("""
                return import("./stage.js").then(({ Stage }) => {
                  const draw = Stage.prototype.draw;
                  window.watchers = [];
                  window.own = () => window.drawn?.entities.find((entity) => entity.own);
                  Stage.prototype.draw = function (picture) {
                    window.drawn = picture;
                    watchers.forEach((watcher) => watcher(picture));
                    draw.call(this, picture);
                  };
                })""");
        awaitTrue(browser, "own()");
    }

    static void awaitTrue(Browser browser, String expression) {
        browser.await(expression, () -> (Boolean) browser.script("return Boolean(" + expression + ")"));
    }

    /** Does something, and waits for a picture that may last only a moment. */
    static void awaitDrawn(Browser browser, String condition, Runnable cause) {
        browser.script("window.seen = false; watchers = [() => (seen ||= Boolean(" + condition + "))]");
        cause.run();
        browser.await(condition, () -> (Boolean) browser.script("return seen"));
    }
}
