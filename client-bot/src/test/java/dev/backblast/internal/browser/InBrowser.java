package dev.backblast.internal.browser;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Tests that share one browser, since starting it takes longest. Each begins on a blank desktop page. */
@Tag("browser")
public abstract class InBrowser {
    protected static Browser browser;

    @BeforeAll
    static void openBrowser() {
        browser = Browser.openOrSkip(Browser.Screen.DESKTOP);
    }

    @BeforeEach
    protected final void resetBrowser() {
        browser.reset(Browser.Screen.DESKTOP);
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.close();
        }
    }
}
