package dev.luckyreward.gameserver;

import static dev.luckyreward.gameserver.Client.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What an operator does in the browser. */
record OperatorPage(Browser browser, TestSite site) {
    void open(String token) {
        open(token, "");
    }

    private void open(String token, String name) {
        browser.open(site.address().resolve("/operator.html"));
        set("#by", name);
        browser.type("#token", token);
        browser.click("#enter");
    }

    void signIn() {
        signInAs("");
    }

    void signInAs(String name) {
        open(TestSite.TOKEN, name);
        browser.sees("#overview", "As of");
        settle();
    }

    /** Waits until no read and no action is under way. */
    void settle() {
        eventually().until(() -> browser.count("[aria-busy], [aria-disabled]") == 0);
    }

    /** Clicks in the middle of the window, where no result can lie over the button. */
    void click(String selector) {
        eventually().until(() -> browser.count("[aria-busy]") == 0 && browser.count(selector) > 0);
        browser.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector);
        browser.click(selector);
    }

    void set(String selector, String value) {
        browser.run("""
                const field = document.querySelector(arguments[0]);
                field.value = arguments[1];
                field.dispatchEvent(new Event('change'));""", selector, value);
    }

    void choose(String campaignId) {
        click("#choose-" + campaignId);
        settle();
    }

    void lookUp(long uid) {
        browser.type("#uid", uid + "\n");
        browser.sees("#standing", "Player " + uid);
        settle();
    }

    void grant(String key, long spins, String reason) {
        // Typing long text key by key is slow.
        browser.run(
                "Object.entries(arguments[0]).forEach(([id, text]) => document.getElementById(id).value = text)",
                Map.of("key", key, "count", Long.toString(spins), "reason", reason));
        click("#grant");
    }

    /** Waits for a question with these words, and answers it. */
    void answer(boolean yes, String... question) {
        browser.sees("#confirm[open]", question);
        browser.click(yes ? "#yes" : "#no");
        settle();
    }

    /** Saves files, given as a name and its text for each, and has them reviewed. */
    void review(Path folder, String... files) throws IOException {
        List<String> paths = new ArrayList<>();
        for (int i = 0; i < files.length; i += 2) {
            paths.add(Files.writeString(folder.resolve(files[i]), files[i + 1]).toString());
        }
        browser.type("#files", String.join("\n", paths));
        click("#check");
        settle();
    }
}
