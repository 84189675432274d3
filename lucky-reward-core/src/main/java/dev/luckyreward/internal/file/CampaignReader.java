package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.settings.Settings.CAMPAIGN;
import static dev.luckyreward.internal.settings.Settings.MAX_PRIZES;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.internal.settings.Part;
import dev.luckyreward.internal.settings.Setting;
import dev.luckyreward.internal.settings.Settings;
import dev.luckyreward.internal.settings.Type;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads each setting of a campaign file into the builder, and then finds where in the file each mistake of the checks is. */
public final class CampaignReader {
    private final FileMistakes mistakes;
    private final Folder folder;
    private final Section root;
    private final LocalTime reset;
    private final IdentityHashMap<Object, Section> sources = new IdentityHashMap<>();
    private final Map<String, List<Section>> underRoot = new HashMap<>();
    private int prizes;

    /** False if a sheet or a key that is needed is missing, so that checking what remains would mislead. */
    private boolean isComplete = true;

    private CampaignReader(Value file, Folder folder, FileMistakes mistakes) {
        this.mistakes = mistakes;
        this.folder = folder;
        this.root = section(file, CAMPAIGN);
        this.reset = root.parsed("reset", Scalars::time).orElse(LocalTime.MIDNIGHT);
    }

    /**
     * Reads the named file of the folder.
     *
     * @param unchecked makes a campaign without the checks of {@code build()}
     * @throws InvalidCampaignException with every mistake and its place
     */
    public static Campaign read(String name, Folder folder, Function<Campaign.Builder, Campaign> unchecked) {
        FileMistakes mistakes = new FileMistakes(name);
        String text;
        try {
            text = folder.text(name);
        } catch (IllegalArgumentException e) {
            throw mistakes.fatal(Place.startOf(name), "the file cannot be read: " + e.getMessage());
        }
        return new CampaignReader(Yaml.parse(name, text, mistakes), folder, mistakes).campaign(unchecked);
    }

    private Campaign campaign(Function<Campaign.Builder, Campaign> unchecked) {
        Campaign.Builder builder = (Campaign.Builder) read(CAMPAIGN, root);
        Campaign campaign = unchecked.apply(builder);
        if (campaign.day().isEmpty()
                && (campaign.prizes().stream()
                                .anyMatch(prize -> prize.stockPerDay() != null || prize.capPerDay() != null)
                        || campaign.wheels().stream()
                                .flatMap(wheel -> wheel.prices().stream())
                                .anyMatch(price -> price.firstOfDay() != null))) {
            campaign = unchecked.apply(
                    builder.dailySpins(0, zone(root, "dailySpins", "a stockPerDay, capPerDay or firstOfDay"), reset));
        }
        // With no wheel at all, a key that is reported already is the likely cause.
        if (isComplete && (mistakes.count() == 0 || !campaign.wheels().isEmpty())) {
            locateRemadeParts(campaign);
            CampaignChecks.mistakes(campaign)
                    .forEach(mistake -> sources.getOrDefault(mistake.subject(), root)
                            .mistake(mistake.setting(), mistake.message()));
        }
        mistakes.throwIfAny();
        return campaign;
    }

    /** The builder makes some parts anew, such as the target, and those are found by their order. */
    private void locateRemadeParts(Campaign campaign) {
        for (Setting setting : CAMPAIGN.written()) {
            List<Section> sections = underRoot.getOrDefault(setting.key(), List.of());
            List<?> items = setting.items(campaign);
            for (int i = 0; i < Math.min(items.size(), sections.size()); i++) {
                sources.putIfAbsent(items.get(i), sections.get(i));
            }
        }
        for (Wheel wheel : campaign.wheels()) {
            List<Pity> remade = campaign.pity(wheel);
            for (int i = 0; i < Math.min(wheel.pity().size(), remade.size()); i++) {
                sources.putIfAbsent(remade.get(i), sources.get(wheel.pity().get(i)));
            }
        }
    }

    /** The keys of a part, with the rows of its sheets filled in. Keys that it lacks or cannot have are reported. */
    private Section section(Value written, Part<?, ?> part) {
        Optional<Value> value = part.isTable() ? Table.expand(written, folder, mistakes) : Optional.of(written);
        isComplete &= value.isPresent();
        Section section =
                new Section(value.orElse(Value.pairs(written.at(), Map.of())), part.title(), part.keys(), mistakes);
        // A missing weight counts as 1, so the checks can still run. Nothing stands in for any other key.
        part.required().forEach(oneOf -> isComplete &= section.requireOne(oneOf) || oneOf.contains("weight"));
        // Aliases and sheets can repeat a table, so the file's size alone does not bound the work.
        prizes += part.isTable() ? section.items("prizes").size() : 0;
        if (prizes > MAX_PRIZES) {
            throw mistakes.fatal(section.at("prizes"), "the campaign has more than " + MAX_PRIZES + " prizes in all");
        }
        return section;
    }

    /** One past the limit is enough for the checks to refuse it. */
    private List<Object> parts(Type<?> type, List<Value> items, Section owner, String key) {
        Part<?, ?> part = type.requirePart();
        List<Section> sections = items.stream()
                .limit(type.max() + 1)
                .map(item -> section(item, part))
                .toList();
        if (key.equals("wheels")) {
            sections.forEach(wheel -> wheel.require("named"));
        }
        if (owner.equals(root)) {
            underRoot.put(key, sections);
        }
        return sections.stream().map(section -> read(part, section)).toList();
    }

    private Object read(Part<?, ?> part, Section section) {
        Object draft = part.blank().get();
        for (Setting setting : part.written()) {
            Optional<?> value =
                    setting.type().kind() == Type.Kind.REWARD || section.keys().contains(setting.key())
                            ? value(setting.type(), section, setting.key())
                            : Optional.empty();
            draft = value.isPresent() ? setting.setter().apply(draft, value.get()) : draft;
        }
        sources.put(draft, section);
        return draft;
    }

    /** A value that cannot be read is reported, and is then empty or one from which no second mistake follows. */
    private Optional<?> value(Type<?> type, Section section, String key) {
        return switch (type.kind()) {
            case ID, NAME -> key.equals("id") ? section.verbatim(key) : section.name(key);
            case NAMES -> section.value(key).map(value -> section.texts(key));
            case NUMBER, WEIGHT -> section.parsed(key, Scalars::wholeNumber);
            case COUNT -> section.parsed(key, Scalars::count);
            case FLAG -> section.parsed(key, Scalars::flag);
            case LENGTH -> section.parsed(key, Scalars::duration);
            case START -> section.parsed(key, text -> Scalars.instant(text, () -> zone(section, key)));
            case END -> section.parsed(key, text -> Scalars.end(text, () -> zone(section, key)));
            case ZONE -> section.parsed(key, Scalars::zone);
            case TIME_OF_DAY -> section.parsed(key, Scalars::time);
            case CYCLE ->
                section.value(key)
                        .map(value -> section.parsed(key, text -> Scalars.cycle(text, () -> zone(section, key), reset))
                                .orElse(Cycle.perPlayer(Duration.ofDays(1))));
            case DAY ->
                section.value(key)
                        .map(value ->
                                new Type.Day(section.parsed(key, Scalars::count).orElse(0), (Cycle.Calendar)
                                        Cycle.daily(zone(section, key), reset)));
            case REWARD -> reward(section);
            case ASSETS ->
                Optional.of(assets(section, key))
                        .filter(parts -> !parts.isEmpty())
                        .map(Reward::bundle);
            case RAMP -> section.section(key, null).map(CampaignReader::ramp);
            case COUNTS ->
                entries(section, key, type, (map, name) -> map.require(name).parsed(name, Scalars::count));
            case AMOUNTS -> section.section(key, null).map(CampaignReader::amounts);
            case TEXTS -> entries(section, key, type, Section::text);
            case PART ->
                section.value(key)
                        .map(item -> parts(type, List.of(item), section, key).get(0));
            case PARTS, ROWS -> Optional.of(parts(type, section.items(key), section, key));
        };
    }

    private ZoneId zone(Section section, String neededBy) {
        return zone(section, neededBy, "this");
    }

    /** There is no default zone: a guess would move every reset without anyone noticing. */
    private ZoneId zone(Section section, String neededBy, String subject) {
        if (!root.has("zone")) {
            section.mistake(
                    neededBy, subject + " goes by local time, so the file needs a 'zone', such as Asia/Seoul or UTC");
        }
        return root.parsed("zone", Scalars::zone).orElse(ZoneOffset.UTC);
    }

    /** What {@code progress}, {@code spins} and {@code assets} make together; nothing, if there are none. */
    private Optional<Reward> reward(Section section) {
        int earlier = mistakes.count();
        List<Reward> parts = new ArrayList<>();
        section.parsed("progress", text -> Scalars.amount(text, Reward::progress))
                .ifPresent(parts::add);
        section.parsed("spins", text -> Scalars.amount(text, Reward::spins))
                .filter(spins -> spins.max() != 0)
                .ifPresent(parts::add);
        parts.addAll(assets(section, "assets"));
        return parts.isEmpty() && mistakes.count() > earlier ? Optional.empty() : Optional.of(Reward.bundle(parts));
    }

    private static List<Reward> assets(Section section, String key) {
        List<Reward> parts = new ArrayList<>();
        section.section(key, null).ifPresent(assets -> {
            for (String asset : assets.keys()) {
                assets.require(asset)
                        .parsed(asset, text -> Scalars.amount(text, (min, max) -> Reward.asset(asset, min, max)))
                        .ifPresent(parts::add);
            }
        });
        return parts;
    }

    private static List<Pity.Slope> ramp(Section ramp) {
        return ramp.keys().stream()
                .limit(Type.RAMP.max() + 1)
                .flatMap(spin -> ramp
                        .parse(spin, spin, Scalars::count)
                        .flatMap(from ->
                                ramp.require(spin).parsed(spin, text -> new Pity.Slope(from, Scalars.step(text))))
                        .stream())
                .sorted(Comparator.comparingInt(Pity.Slope::fromSpin))
                .toList();
    }

    private static Map<Integer, Long> amounts(Section amounts) {
        Map<Integer, Long> bySpin = new TreeMap<>();
        amounts.keys().stream()
                .limit(Settings.MAX_PRICE_STEPS + 1)
                .forEach(key -> amounts.parse(key, key, Scalars::count)
                        .ifPresent(spin -> amounts.require(key)
                                .parsed(key, Scalars::wholeNumber)
                                .ifPresent(amount -> bySpin.put(spin, amount))));
        return bySpin;
    }

    /** One entry past the limit is enough for the checks to refuse it. */
    private static Optional<?> entries(
            Section section, String key, Type<?> type, BiFunction<Section, String, Optional<?>> entry) {
        return section.section(key, null).map(map -> {
            Map<String, Object> entries = new TreeMap<>();
            map.keys().stream()
                    .limit(type.max() + 1)
                    .forEach(name -> entry.apply(map, name).ifPresent(value -> entries.put(name, value)));
            return entries;
        });
    }
}
