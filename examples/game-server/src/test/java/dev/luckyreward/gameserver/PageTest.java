package dev.luckyreward.gameserver;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** One browser for the class, and a fresh site for each test. */
abstract class PageTest {
    static Browser browser;

    @AutoClose
    final TestSite site = new TestSite();

    // Not before all: a skip there would leave the tests out of the count of those skipped.
    @BeforeEach
    void startBrowser() throws IOException {
        if (browser == null) {
            browser = Browser.startOrSkip();
        }
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }
}
