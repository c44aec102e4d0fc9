package dev.backblast.internal.web;

import dev.backblast.internal.browser.Browser;

class FirefoxTest extends BrowserPlay {
    @Override
    Browser openOrSkip() {
        return Browser.openFirefoxOrSkip();
    }
}
