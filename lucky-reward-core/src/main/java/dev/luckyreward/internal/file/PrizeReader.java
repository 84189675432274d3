package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads tables of prizes, written in the file or kept in a sheet. */
final class PrizeReader {
    static final List<String> KEYS = List.of(
            "id",
            "weight",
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

    /** Reads a table that has either {@code prizes}, or {@code csv} with {@code columns}. */
    List<Prize> table(Section table) {
        if (table.has("csv") == table.has("prizes") || (table.has("columns") && !table.has("csv"))) {
            table.mistake("prizes", "a table needs either 'prizes', or 'csv' with any 'columns'");
            complete = false;
        }
        Optional<List<Value>> rows =
                table.has("csv") ? Sheet.prizes(table, folder, mistakes) : Optional.of(table.items("prizes"));
        complete &= rows.isPresent();
        prizesRead += rows.map(List::size).orElse(0);
        if (prizesRead > MAX_PRIZES) {
            throw mistakes.fatal(table.at("prizes"), "the campaign has more than " + MAX_PRIZES + " prizes in all");
        }
        List<Section> sections = rows.orElse(List.of()).stream()
                .map(row -> new Section(row, "a prize", KEYS, mistakes).require("id", "weight"))
                .toList();
        List<Long> weights = Weights.of(sections);
        List<Prize> prizes = new ArrayList<>();
        for (int i = 0; i < sections.size(); i++) {
            Optional<String> id = sections.get(i).verbatim("id");
            Prize prize = prize(id.orElse(""), weights.get(i), sections.get(i));
            sources.put(prize, sections.get(i));
            prizes.add(prize);
            complete &= id.isPresent();
        }
        return prizes;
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
