package dev.luckyreward.internal.audit;

import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Outline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The versions that one audit has met. No other is loaded, but for the newest. */
final class MetVersions {
    private final CampaignRuntime runtime;
    private final Map<Integer, Supplier<Draws>> loaded = new HashMap<>();
    private final Set<Integer> met = new HashSet<>();
    private final Set<Integer> missing = new HashSet<>();
    private final Set<Integer> ruined = new HashSet<>();
    private CampaignVersions stored;
    private @Nullable Campaign newest;

    MetVersions(CampaignRuntime runtime) {
        this.runtime = runtime;
        this.stored = CampaignVersions.empty(runtime.campaignId());
        reload();
    }

    /** Takes in any version that was published, or withdrawn, since they were read. */
    void reload() {
        stored = runtime.reload().withLoader(version -> load(version).get());
        newest = null;
        List<Outline> live = List.copyOf(stored.schedule().live().values());
        for (int i = live.size() - 1; i >= 0 && newest == null; i--) {
            newest = stored.understood(live.get(i)).map(Draws::campaign).orElse(null);
        }
    }

    private Supplier<Draws> load(Outline version) {
        return loaded.computeIfAbsent(version.number(), number -> {
            try {
                Draws draws = runtime.load(version).get();
                return () -> draws;
            } catch (SetupException | SpinRejectedException unreadable) {
                if (isEdited(version)) {
                    ruined.add(number);
                } else if (unreadable instanceof SpinRejectedException) {
                    throw unreadable;
                }
                return () -> {
                    throw new SetupException(String.valueOf(unreadable.getMessage()), unreadable);
                };
            }
        });
    }

    /** No record is what a version draws that an edit has made unreadable. One that is too new for this node throws. */
    boolean verify(SpinRecord record) {
        return !ruined.contains(record.draw().version()) && stored.verify(record);
    }

    /** Using a version here blocks, unless this {@link #has} it. */
    CampaignVersions stored() {
        return stored;
    }

    Optional<Campaign> newest() {
        return Optional.ofNullable(newest);
    }

    /** No version may move or drop the daily reset, so the newest has it if any has. */
    Optional<Cycle.Calendar> day() {
        return newest().flatMap(Campaign::day);
    }

    /** Those that are loaded and understood. */
    List<Campaign> campaigns() {
        return stored.schedule().all().values().stream()
                .filter(version -> loaded.containsKey(version.number()))
                .flatMap(version -> stored.understood(version).stream())
                .map(Draws::campaign)
                .toList();
    }

    /** Whether the version is loaded, or known not to be stored. If not, {@link #with} runs its work again. */
    boolean has(int version) {
        if (met.contains(version) || loaded.containsKey(version)) {
            return true;
        }
        missing.add(version);
        return false;
    }

    /** Repeats the work until it lacks no version. A scan holds a connection, and so must not wait for another. */
    <T> T with(Supplier<T> work) {
        T result = work.get();
        while (!missing.isEmpty()) {
            if (!stored.schedule().all().keySet().containsAll(missing)) {
                reload();
            }
            missing.forEach(number ->
                    Optional.ofNullable(stored.schedule().all().get(number)).ifPresent(this::load));
            met.addAll(missing);
            missing.clear();
            result = work.get();
        }
        return result;
    }

    /** A problem for each version that is not stored as it was. A node's own copy would hide an edit. */
    List<String> altered(boolean evenIfNotMet) {
        return CampaignVersions.empty(runtime.campaignId())
                .with(runtime.awaitLong(
                        call -> runtime.repository().campaigns().read(runtime.campaignId(), 0, Set.of(), call)))
                .schedule()
                .all()
                .values()
                .stream()
                .filter(version -> (evenIfNotMet || loaded.containsKey(version.number())) && isEdited(version))
                .map(version -> "Version " + version.number() + " was edited after it was stored with the hash "
                        + version.hash())
                .toList();
    }

    private boolean isEdited(Outline version) {
        Map<String, String> definition = new ConcurrentHashMap<>();
        runtime.awaitLong(call -> runtime.repository()
                .campaigns()
                .definitions(
                        Map.of(runtime.campaignId(), version.number()), (id, found) -> definition.putAll(found), call));
        return !version.matches(definition) && !runtime.reload().deleted();
    }
}
