package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes a campaign as the YAML that {@link CampaignReader} reads back as the same campaign. */
public final class CampaignWriter {
    private final Map<String, Object> fields = new LinkedHashMap<>();

    private CampaignWriter() {}

    public static String yaml(Campaign campaign) {
        Cycle cycle = campaign.cycle().orElse(null);
        Cycle.Calendar local = campaign.day().orElse(cycle instanceof Cycle.Calendar calendar ? calendar : null);
        Wheel first = campaign.wheel();
        CampaignWriter file = new CampaignWriter()
                .put("id", campaign.id())
                .put("version", campaign.version())
                .put("zone", local == null ? null : local.zone().getId())
                .put("reset", local == null ? null : local.time().toString())
                .put(
                        "effectiveAt",
                        campaign.effectiveAt().equals(Instant.EPOCH) ? null : instant(campaign.effectiveAt(), local))
                .put(
                        "startsAt",
                        campaign.startsAt().map(start -> instant(start, local)).orElse(null))
                .put("endsAt", campaign.endsAt().map(end -> instant(end, local)).orElse(null))
                .put("cycle", cycle == null ? null : cycle(cycle, local))
                .put("withoutChest", cycle != null && !campaign.hasChest())
                .put("dailySpins", campaign.day().isPresent() ? campaign.dailySpins() : null)
                .put(
                        "refillSpins",
                        campaign.refill()
                                .map(refill -> new CampaignWriter()
                                        .put("count", refill.spins())
                                        .put("every", Scalars.text(refill.every()))
                                        .put("max", refill.max())
                                        .fields)
                                .orElse(null))
                .put(
                        "target",
                        campaign.target()
                                .map(target -> new CampaignWriter()
                                        .put("amount", target.amount())
                                        .reward(target.reward())
                                        .fields)
                                .orElse(null))
                .put("grantCap", new TreeMap<>(campaign.grantCaps()))
                .put("chest", campaign.chest().map(CampaignWriter::wheel).orElse(null))
                .put("wheel", first.name().isEmpty() ? wheel(first) : null)
                .put(
                        "wheels",
                        campaign.wheels().stream()
                                .filter(wheel -> !wheel.name().isEmpty())
                                .map(CampaignWriter::wheel)
                                .toList())
                .put("pity", campaign.pity().stream().map(CampaignWriter::pity).toList())
                .put(
                        "milestones",
                        campaign.milestones().stream()
                                .map(milestone -> new CampaignWriter()
                                        .put(milestone.repeats() ? "every" : "at", milestone.spin())
                                        .reward(milestone.reward())
                                        .fields)
                                .toList());
        return new Dump(DumpSettings.builder()
                        .setSchema(new CoreSchema())
                        .setDefaultFlowStyle(FlowStyle.BLOCK)
                        .setSplitLines(false)
                        .setDereferenceAliases(true)
                        .build())
                .dumpToString(file.fields);
    }

    /** In the file's zone, unless that local time comes twice and this is the second. */
    private static String instant(Instant time, Cycle.@Nullable Calendar local) {
        LocalDateTime wall = local == null ? null : LocalDateTime.ofInstant(time, local.zone());
        return local != null
                        && wall != null
                        && wall.atZone(local.zone()).toInstant().equals(time)
                ? wall.toString().replace('T', ' ')
                : time.toString();
    }

    private static String cycle(Cycle cycle, Cycle.@Nullable Calendar local) {
        if (!(cycle instanceof Cycle.Calendar calendar)) {
            return Scalars.text(((Cycle.PerPlayer) cycle).duration());
        }
        String kind = switch (calendar.unit()) {
            case WEEKS -> "weekly " + calendar.firstDay().name().toLowerCase(Locale.ROOT);
            case MONTHS -> "monthly";
            default -> "daily";
        };
        return kind
                + (local != null && calendar.time().equals(local.time()) ? "" : " at " + calendar.time())
                + (local != null && calendar.zone().equals(local.zone()) ? "" : " in " + calendar.zone());
    }

    private static Object wheel(Wheel wheel) {
        List<Map<String, Object>> prizes =
                wheel.prizes().stream().map(CampaignWriter::prize).toList();
        CampaignWriter settings = new CampaignWriter()
                .put("named", wheel.name().isEmpty() ? null : wheel.name())
                .put("fromAmount", wheel.fromAmount())
                .put("afterSpins", wheel.afterSpins())
                .put("refillWhenEmpty", wheel.refillsWhenEmpty())
                .put("refillWhenWon", wheel.refillsWhenWon())
                .put("refillWithCycle", wheel.refillsWithCycle())
                .put("tiers", wheel.tiers().stream().map(tier -> new CampaignWriter().put("id", tier.id()).put("weight", tier.weight()).put("tier", tier.parent()).fields).toList());
        return settings.fields.isEmpty() ? prizes : settings.put("prizes", prizes).fields;
    }

    private static Map<String, Object> prize(Prize prize) {
        return new CampaignWriter()
                .put("id", prize.id())
                .put("tier", prize.tier())
                .put("weight", prize.weight())
                .reward(prize.reward())
                .put("copies", prize.copies())
                .put("stock", prize.stock())
                .put("stockPerDay", prize.stockPerDay())
                .put("releasedEvenly", prize.hasEvenRelease())
                .put("capPerPlayer", prize.capPerPlayer())
                .put("capPerDay", prize.capPerDay())
                .put("capPerCycle", prize.capPerCycle())
                .put("fallback", prize.fallback())
                .put("display", prize.display())
                .fields;
    }

    private static Map<String, Object> pity(Pity pity) {
        Map<Integer, String> ramp = new TreeMap<>();
        pity.ramp()
                .forEach(slope -> ramp.put(
                        slope.fromSpin(),
                        slope.basisPoints()
                                        .movePointLeft(2)
                                        .stripTrailingZeros()
                                        .toPlainString() + "%"));
        return new CampaignWriter()
                .put("named", pity.name().equals(Pity.DEFAULT_NAME) ? null : pity.name())
                .put("prizes", pity.tier() == null ? pity.prizeIds() : null)
                .put("tier", pity.tier())
                .put("guaranteedAt", pity.guaranteedAt())
                .put("rampFrom", ramp)
                .put("featured", pity.featured())
                .put("resetBy", pity.resetBy())
                .put("withinCall", pity.countsWithinCall())
                .fields;
    }

    private CampaignWriter reward(Reward reward) {
        Map<String, Object> assets = new LinkedHashMap<>();
        for (Reward part : reward.parts()) {
            Object amount = part.min() == part.max() ? part.min() : part.min() + "-" + part.max();
            if (part.kind() == Reward.Kind.ASSET) {
                assets.put(part.asset(), amount);
            } else {
                put(part.kind().name().toLowerCase(Locale.ROOT), amount);
            }
        }
        return put("assets", assets);
    }

    /** Leaves out what is null, false or an empty collection, which is what an absent key means. */
    private CampaignWriter put(String key, @Nullable Object value) {
        if (value != null && !value.equals(false) && !value.equals(List.of()) && !value.equals(Map.of())) {
            fields.put(key, value);
        }
        return this;
    }
}
