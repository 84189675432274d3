package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads tables of prizes, written in the file or kept in a sheet. */
final class PrizeReader {
    static final List<String> KEYS = List.of(
            "id",
            "weight",
            "tier",
            "progress",
            "spins",
            "assets",
            "stock",
            "stockPerDay",
            "releasedEvenly",
            "capPerPlayer",
            "capPerDay",
            "capPerCycle",
            "copies",
            "fallback",
            "display");
    static final List<String> TIER_KEYS = List.of("id", "weight", "tier");
    static final List<String> WHOLE_NUMBERS =
            List.of("progress", "spins", "stock", "stockPerDay", "capPerPlayer", "capPerDay", "capPerCycle", "copies");

    /** Aliases and sheets can repeat a table, so the file's size alone does not bound the work. */
    private static final int MAX_PRIZES = 20_000;

    private final Folder folder;
    private final FileMistakes mistakes;
    private final IdentityHashMap<Object, Section> sources;
    private int prizesRead;
    private boolean complete = true;

    /** Notes in {@code sources} where each prize came from. */
    PrizeReader(Folder folder, FileMistakes mistakes, IdentityHashMap<Object, Section> sources) {
        this.folder = folder;
        this.mistakes = mistakes;
        this.sources = sources;
    }

    /** False if a prize or a whole sheet had to be left out, so that checking what remains would mislead. */
    boolean isComplete() {
        return complete;
    }

    Value expand(Value table) {
        Optional<Value> expanded = Sheets.expand(
                table,
                new Sheets.Columns(KEYS, java.util.Set.copyOf(WHOLE_NUMBERS), java.util.Set.of("progress", "spins", "assets")),
                new Sheets.Columns(TIER_KEYS, java.util.Set.of(), java.util.Set.of()),
                folder,
                mistakes);
        complete &= expanded.isPresent();
        return expanded.orElse(new Value.Pairs(table.at(), List.of()));
    }

    Wheel table(String name, Section table) {
        prizesRead += table.items("prizes").size();
        if (prizesRead > MAX_PRIZES) {
            throw mistakes.fatal(table.at("prizes"), "the campaign has more than " + MAX_PRIZES + " prizes in all");
        }
        List<Section> tierRows = sections(table.items("tiers"), "a tier", TIER_KEYS);
        List<Section> prizeRows = sections(table.items("prizes"), "a prize", KEYS);
        List<Tier> tiers = new ArrayList<>();
        for (Section row : tierRows) {
            Tier tier = Tier.of(row.verbatim("id").orElse(""), row.number("weight").orElse(1L));
            tiers.add(row.text("tier").map(tier::in).orElse(tier));
            sources.put(tiers.get(tiers.size() - 1), row);
        }
        List<Prize> prizes = new ArrayList<>();
        for (Section row : prizeRows) {
            Optional<String> id = row.verbatim("id");
            Prize prize = prize(id.orElse(""), row.number("weight").orElse(1L), row);
            sources.put(prize, row);
            prizes.add(prize);
            complete &= id.isPresent();
        }
        return Wheel.named(name, prizes).tiers(tiers);
    }

    private List<Section> sections(List<Value> rows, String title, List<String> keys) {
        return rows.stream()
                .map(row -> new Section(row, title, keys, mistakes).require("id", "weight"))
                .toList();
    }

    /** The reward that {@code progress}, {@code spins} and {@code assets} make together; nothing, if there are none. */
    static Reward reward(Section section) {
        List<Reward> parts = new ArrayList<>();
        section.parsed("progress", text -> Scalars.amount(text, Reward::progress))
                .ifPresent(parts::add);
        section.parsed("spins", text -> Scalars.amount(text, Reward::spins))
                .filter(spins -> spins.max() != 0)
                .ifPresent(parts::add);
        section.section("assets", null)
                .ifPresent(assets -> assets.keys()
                        .forEach(asset -> assets.require(asset)
                                .parsed(
                                        asset,
                                        text -> Scalars.amount(text, (min, max) -> Reward.asset(asset, min, max)))
                                .ifPresent(parts::add)));
        return Reward.bundle(parts);
    }

    private static Prize prize(String id, long weight, Section section) {
        Prize prize = Prize.of(id, weight, reward(section));
        prize = section.text("tier").map(prize::tier).orElse(prize);
        prize = section.number("stock").map(prize::stock).orElse(prize);
        prize = section.number("stockPerDay").map(prize::stockPerDay).orElse(prize);
        prize = section.flag("releasedEvenly") ? prize.releasedEvenly() : prize;
        prize = section.number("capPerPlayer").map(prize::capPerPlayer).orElse(prize);
        prize = section.number("capPerDay").map(prize::capPerDay).orElse(prize);
        prize = section.number("capPerCycle").map(prize::capPerCycle).orElse(prize);
        prize = section.number("copies").map(prize::copies).orElse(prize);
        prize = section.text("fallback").map(prize::fallback).orElse(prize);
        Section display = section.section("display", null).orElse(null);
        // One field past the limit is enough for the check to refuse it.
        for (String field : display == null
                ? List.<String>of()
                : display.keys().stream().limit(33).toList()) {
            Optional<String> text = Objects.requireNonNull(display).text(field);
            prize = text.isPresent() ? prize.display(field, text.get()) : prize;
        }
        return prize;
    }
}
