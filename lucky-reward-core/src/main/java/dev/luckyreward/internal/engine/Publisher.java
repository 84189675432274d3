package dev.luckyreward.internal.engine;

import dev.luckyreward.ConflictException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.internal.rules.VersionRules;
import dev.luckyreward.port.CampaignStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Publishes and withdraws the versions of one campaign, and pauses it. It checks a change with no lock held, and begins again if
 * another change was stored meanwhile.
 *
 * @param by whom the history names; empty for no one
 */
public record Publisher(CampaignRuntime runtime, String by) {
    /** Also covers start-up on a cold JVM. */
    private static final Duration PUBLISH_DEADLINE = Duration.ofSeconds(30);

    private static final Duration WITHDRAW_DEADLINE = Duration.ofSeconds(3);

    public Publisher {
        StoredText.check("by", by, 200);
    }

    /**
     * Stores the version if it is new.
     *
     * @param atStart whether a node brings it along, in which case one that was withdrawn or is outdated is no mistake
     * @param reviewed the revision that the campaign must still have, or null for any
     */
    public void publish(Campaign campaign, boolean atStart, @Nullable Long reviewed) {
        for (boolean first = true; ; first = false) {
            VersionRules rules = rules();
            long revision = rules.stored().revision();
            if (atStart && rules.isOutdated(campaign)) {
                break;
            }
            if (first && !rules.stored().schedule().all().containsKey(campaign.version())) {
                VersionRules.refuse(CampaignChecks.refusals(campaign));
            }
            VersionRules.Verdict verdict = rules.publishing(campaign);
            List<String> refusals = new ArrayList<>(verdict.refusals());
            rules.withdrawnRefusal(campaign).filter(refusal -> !atStart).ifPresent(refusals::add);
            if (refusals.isEmpty() && verdict.toStore().isEmpty()) {
                break;
            }
            if (reviewed != null && reviewed != revision) {
                throw new ConflictException("A version of campaign '" + campaign.id()
                        + "' was published or withdrawn since the review. Review it again");
            }
            VersionRules.refuse(refusals);
            if (Blocking.await(
                    PUBLISH_DEADLINE,
                    call -> store().publish(
                                    campaign.id(), revision, verdict.toStore().orElseThrow(), by, call))) {
                break;
            }
        }
        runtime.catchUp();
    }

    public void setPaused(boolean paused) {
        runtime.await(call -> store().setPaused(runtime.campaignId(), paused, by, call));
        runtime.catchUp();
    }

    public void withdraw(int version) {
        while (true) {
            VersionRules rules = rules();

            if (!rules.canWithdraw(version)) {
                break;
            }
            // The checks may have taken a while, so the time is taken again.
            rules.requireNotice(version, now(), WITHDRAW_DEADLINE);
            if (Blocking.await(
                    WITHDRAW_DEADLINE,
                    call -> store().withdraw(
                                    runtime.campaignId(), rules.stored().revision(), version, by, call))) {
                break;
            }
        }
        runtime.catchUp();
    }

    /** The rules, on the versions as they are stored at this moment. */
    public VersionRules rules() {
        return new VersionRules(
                runtime.reload(),
                (tags, highest) -> Blocking.await(
                        PUBLISH_DEADLINE, call -> store().lastTagged(runtime.campaignId(), tags, highest, call)),
                now());
    }

    private Instant now() {
        return runtime.node().clockCheck.agreed(runtime.now());
    }

    private CampaignStore store() {
        return runtime.repository().campaigns();
    }
}
