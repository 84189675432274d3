package dev.luckyreward.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;

/** A release whose databases and answers are kept. The README in its folder says who each player is. */
enum Release {
    V0_1_0("0.1.0", 1, Campaigns010.NOW),
    V0_2_0("0.2.0", 2, Campaigns020.NOW);

    /**
     * A stored campaign, and the players that the release was asked about.
     *
     * @param versions those that a node may have in its code
     */
    record Stored(String id, List<Campaign> versions, List<Long> uids) {
        Stored(String id, List<Campaign> versions, long... uids) {
            this(id, versions, LongStream.of(uids).boxed().toList());
        }
    }

    final String folder;
    final int schemaVersion;
    final Instant dumpedAt;

    Release(String folder, int schemaVersion, Instant dumpedAt) {
        this.folder = folder;
        this.schemaVersion = schemaVersion;
        this.dumpedAt = dumpedAt;
    }

    String file(String name) {
        return Scripts.resource(folder + "/" + name);
    }

    /** What the release answered, but for the lines that differ on purpose. */
    List<String> answers() {
        List<String> answers = new ArrayList<>(file("answers.txt").lines().toList());
        Iterator<String> corrections = file("corrected.txt")
                .lines()
                .filter(line -> line.startsWith("- ") || line.startsWith("+ "))
                .map(line -> line.substring(2))
                .iterator();
        while (corrections.hasNext()) {
            String old = corrections.next();
            assertThat(answers.indexOf(old)).as("the place of: %s", old).isNotNegative();
            answers.set(answers.indexOf(old), corrections.next());
        }
        // A paid payout keeps no count of attempts and no error.
        answers.replaceAll(line -> line.replaceAll("( payout: PAID(?: \\| [^|]+){5} \\| ).*", "$10 |"));
        return answers;
    }

    /** Plays on where the release stopped. */
    void playOn(OldDatabase old) {
        switch (this) {
            case V0_1_0 -> PlayOn010.run(old);
            case V0_2_0 -> PlayOn020.run(old);
        }
    }

    List<Stored> campaigns() {
        long[] all = LongStream.rangeClosed(1, 13).toArray();
        return switch (this) {
            case V0_1_0 ->
                List.of(new Stored("spring", Campaigns010.SPRING, all), new Stored("weekly", Campaigns010.WEEKLY, all));
            case V0_2_0 ->
                List.of(
                        new Stored("banner", Campaigns020.BANNER, 1, 2, 3, -4, 5, 6, 7),
                        new Stored("boxes", Campaigns020.BOXES, 1, 2, 3),
                        new Stored("invite", Campaigns020.INVITE, 1, 2, 3, 4, 5, 6),
                        new Stored("limits", Campaigns020.LIMITS, 1, 2, 3, 4),
                        new Stored("names", Campaigns020.NAMES, 1),
                        new Stored("renamed", List.of(), 1, 2),
                        new Stored("spring", Campaigns010.SPRING, 1, 3, 4, 10),
                        new Stored("stages", Campaigns020.STAGES, 1, 2, 3),
                        new Stored("stranded", List.of(), 1));
        };
    }
}
