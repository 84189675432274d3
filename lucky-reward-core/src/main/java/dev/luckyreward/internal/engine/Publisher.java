package dev.luckyreward.internal.engine;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.internal.rules.VersionRules;
import dev.luckyreward.port.CampaignStore;
import java.time.Duration;
import java.time.Instant;

/**
 * Publishes and withdraws the versions of one campaign. It checks a change with no lock held, and begins again if
 * another change was stored meanwhile.
 */
public record Publisher(CampaignRuntime runtime) {
    /** Also covers start-up on a cold JVM. */
    private static final Duration PUBLISH_DEADLINE = Duration.ofSeconds(30);

    private static final Duration WITHDRAW_DEADLINE = Duration.ofSeconds(3);

    /**
     * Stores the version if it is new.
     *
     * @param atStart whether a node brings it along, in which case one that was withdrawn or is outdated is no mistake
     */
    public void publish(Campaign campaign, boolean atStart) {
        while (true) {
            VersionRules rules = rules();
            if (atStart && rules.isOutdated(campaign)) {
                break;
            }
            if (!rules.stored().schedule().all().containsKey(campaign.version())) {
                VersionRules.refuse(CampaignChecks.refusals(campaign));
            }
            VersionRules.Verdict verdict = rules.publishing(campaign);
            VersionRules.refuse(verdict.refusals());
            if (!atStart) {
                VersionRules.refuse(rules.withdrawnRefusal(campaign).stream().toList());
            }
            if (verdict.toStore().isEmpty()) {
                break;
            }

            if (Blocking.await(
                    PUBLISH_DEADLINE,
                    call -> store().publish(
                                    campaign.id(),
                                    rules.stored().revision(),
                                    verdict.toStore().orElseThrow(),
                                    call))) {
                break;
            }
        }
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
                                    runtime.campaignId(), rules.stored().revision(), version, call))) {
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
