package dev.luckyreward.contract;

import static dev.luckyreward.contract.Waiting.await;

import dev.luckyreward.internal.settings.StoredForm;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.SpinRepository;
import java.util.Map;
import java.util.Set;

/** Stores a version with no check, as an earlier or a later release might have. */
public final class RawVersions {
    private RawVersions() {}

    public static void store(SpinRepository repository, String campaignId, int number, Map<String, String> definition) {
        CampaignStore store = repository.campaigns();
        long revision = await(call -> store.read(campaignId, 0, null, call)).revision();
        String outline = "schema=3 madeUp=1 effectiveAt=" + definition.get("effectiveAt") + " dailySpins="
                + definition.getOrDefault("dailySpins", "") + " hash=" + StoredForm.hash(definition);
        CampaignStore.NewVersion version =
                new CampaignStore.NewVersion(number, outline, definition, Set.of(), Set.of());
        await(call -> store.publish(campaignId, revision, version, "", call));
    }
}
