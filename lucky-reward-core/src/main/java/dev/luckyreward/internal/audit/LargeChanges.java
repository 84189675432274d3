package dev.luckyreward.internal.audit;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Prices;
import dev.luckyreward.internal.settings.FileForm;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of one version that a slip can multiply, and a warning for each that has doubled or halved. */
final class LargeChanges {
    /** Just under 2, for the rounding of doubles. */
    private static final double LARGE = 1.999_999;

    private static final int MAX_OF_A_KIND = 10;
    private static final MathContext DIGITS = new MathContext(3);

    /** A figure's second value is a prize's long-run rate; it is NaN if there is none to go by. */
    private record Figure(double value, double second, String text) {
        double factor(Figure other) {
            return Math.max(factor(value, other.value), factor(second, other.second));
        }

        private static double factor(double one, double other) {
            double factor = Math.max(one, other) / Math.min(one, other);
            return Double.isNaN(factor) ? 1 : factor;
        }
    }

    /** A summary catches what no single figure shows, and is reported only if none of its kind is on that wheel. */
    private record Name(String kind, String subject, boolean isSummary) {}

    private record Warning(Name name, String wheel, double factor, String text) {}

    /** Each figure, by the wheel that it belongs to. The unnamed wheel shares the empty name with the campaign. */
    private final Map<Name, Map<String, Figure>> figures = new LinkedHashMap<>();

    private final Set<String> wheels = new HashSet<>(Set.of(""));

    void addSettings(Campaign campaign) {
        length(
                "the event",
                "",
                campaign.startsAt().orElse(null),
                campaign.endsAt().orElse(null));
        if (campaign.cycle().orElse(null) instanceof Cycle.PerPlayer cycle) {
            length("a cycle", "", cycle.duration());
        }
        campaign.refill().ifPresent(refill -> length("the refill's interval", "", refill.every()));
        campaign.target().ifPresent(target -> amount("amount", "the target", "", (double) target.amount()));
        campaign.day().ifPresent(day -> amount("number", "daily spins", "", campaign.dailySpins()));
        campaign.pity().forEach(rule -> guarantee(rule, ""));
        milestones(campaign.milestones(), "");
        for (Wheel wheel : campaign.wheels()) {
            wheels.add(wheel.name());
            length("play", wheel.name(), wheel.startsAt(), wheel.endsAt());
            wheel.pity().forEach(rule -> guarantee(rule, wheel.name()));
            milestones(wheel.milestones(), wheel.name());
            for (Price price : wheel.prices()) {
                price(price, wheel.name());
                long order = Prices.charge(wheel, price.asset(), new Counters(), Draws.MAX_IN_ONE_CALL);
                String subject = "an order of " + Draws.MAX_IN_ONE_CALL + " spins in '" + price.asset() + "'";
                summary("price", subject, wheel.name(), (double) order, "");
            }
        }
    }

    void chance(String subject, String wheel, double base, double longRun) {
        String text = number(100 * base) + "%";
        boolean differs = Figure.factor(base, longRun) > 1.01;
        add(
                "chance",
                subject,
                wheel,
                new Figure(base, longRun, differs ? text + " (" + number(100 * longRun) + "% in the long run)" : text));
    }

    /** Each banner has prizes of its own, which no id pairs with those of the last. */
    void extremes(Odds odds, String where, String wheel) {
        odds.prizes().stream()
                .filter(line -> line.chance().asDouble() > 0)
                .collect(Collectors.groupingBy(
                        line -> line.prize().tier() == null
                                ? where
                                : " in tier '" + line.prize().tier() + "'" + where,
                        LinkedHashMap::new,
                        Collectors.summarizingDouble(line -> 100 * line.chance().asDouble())))
                .forEach((in, chances) -> {
                    summary("chance", "the rarest prize" + in, wheel, chances.getMin(), "%");
                    summary("chance", "the likeliest prize" + in, wheel, chances.getMax(), "%");
                });
    }

    private void summary(String kind, String subject, String wheel, double value, String unit) {
        add(new Name(kind, subject, true), wheel, new Figure(value, Double.NaN, number(value) + unit));
    }

    void amount(String kind, String subject, String wheel, double amount) {
        add(kind, subject, wheel, new Figure(amount, Double.NaN, number(amount)));
    }

    boolean has(String wheel) {
        return wheels.contains(wheel);
    }

    /** A new wheel, such as the next banner, is set against whichever earlier wheel comes closest in each figure. */
    List<String> since(LargeChanges earlier) {
        List<Warning> found = new ArrayList<>();
        figures.forEach((name, byWheel) -> byWheel.forEach((wheel, now) -> {
            Map<String, Figure> before = earlier.figures.getOrDefault(name, Map.of());
            before.entrySet().stream()
                    .filter(was -> was.getKey().equals(wheel) || !earlier.has(wheel))
                    .min(Comparator.comparingDouble(was -> now.factor(was.getValue())))
                    .filter(was -> now.factor(was.getValue()) >= LARGE)
                    .ifPresent(was -> found.add(new Warning(
                            name,
                            wheel,
                            now.factor(was.getValue()),
                            "The " + name.kind() + " of " + name.subject() + on(wheel) + " was "
                                    + was.getValue().text()
                                    + (was.getKey().equals(wheel)
                                            ? ""
                                            : was.getKey().isEmpty() ? " on the unnamed wheel" : on(was.getKey()))
                                    + ", and is now " + now.text())));
        }));
        Set<List<String>> told = found.stream()
                .filter(warning -> !warning.name().isSummary())
                .map(warning -> List.of(warning.name().kind(), warning.wheel()))
                .collect(Collectors.toSet());
        found.removeIf(warning -> warning.name().isSummary()
                && told.contains(List.of(warning.name().kind(), warning.wheel())));
        found.sort(Collections.reverseOrder(Comparator.comparingDouble(Warning::factor)));
        List<String> lines = new ArrayList<>();
        found.stream()
                .collect(Collectors.groupingBy(
                        warning -> warning.name().kind(), LinkedHashMap::new, Collectors.toList()))
                .forEach((kind, all) -> {
                    all.stream().limit(MAX_OF_A_KIND).forEach(warning -> lines.add(warning.text()));
                    if (all.size() > MAX_OF_A_KIND) {
                        lines.add("Further " + kind + "s that double or halve: " + (all.size() - MAX_OF_A_KIND));
                    }
                });
        return lines;
    }

    private void guarantee(Pity rule, String wheel) {
        String subject = "pity '" + rule.name() + "'";
        Stream.ofNullable(rule.guaranteedAt()).forEach(spin -> amount("guaranteed spin", subject, wheel, spin));
        Stream.ofNullable(rule.featuredFrom()).forEach(spin -> amount("featured spin", subject, wheel, spin));
        rule.ramp().stream().limit(1).forEach(slope -> amount("ramp's first spin", subject, wheel, slope.fromSpin()));
        if (!rule.featured().isEmpty()) {
            amount("number", "wins before a featured one under " + subject, wheel, rule.featuredAfter());
        }
    }

    /** A milestone has no id, so it goes by its reward. A repeating one shows in the cost of a spin. */
    private void milestones(List<Milestone> milestones, String wheel) {
        milestones.stream()
                .filter(milestone -> !milestone.repeats())
                .forEach(milestone -> amount(
                        "spin", "the milestone that gives " + milestone.reward().describe(), wheel, (double)
                                milestone.spin()));
    }

    private void price(Price price, String wheel) {
        String asset = " in '" + price.asset() + "'";
        amount("price", "a spin" + asset, wheel, (double) price.amount());
        price.forSpins().forEach((spins, amount) -> amount("price", spins + " spins" + asset, wheel, (double) amount));
        price.fromSpin().forEach((spin, amount) -> amount("price", "spin " + spin + asset, wheel, (double) amount));
        if (price.firstOfDay() != null) {
            amount("price", "the day's first spin" + asset, wheel, (double) price.firstOfDay());
        }
        if (price.risesBy() != null) {
            amount("rise", "the price" + asset, wheel, (double) price.risesBy());
        }
    }

    private void length(String subject, String wheel, @Nullable Instant start, @Nullable Instant end) {
        if (start != null && end != null) {
            length(subject, wheel, Duration.between(start, end));
        }
    }

    private void length(String subject, String wheel, Duration length) {
        add("length", subject, wheel, new Figure((double) length.toMillis(), Double.NaN, FileForm.text(length)));
    }

    private void add(String kind, String subject, String wheel, Figure figure) {
        add(new Name(kind, subject, false), wheel, figure);
    }

    private void add(Name name, String wheel, Figure figure) {
        figures.computeIfAbsent(name, same -> new LinkedHashMap<>()).put(wheel, figure);
    }

    private static String on(String wheel) {
        return wheel.isEmpty() ? "" : " on wheel '" + wheel + "'";
    }

    private static String number(double value) {
        return value >= 100
                ? Long.toString(Math.round(value))
                : new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString();
    }
}
