package dev.luckyreward.campaign;

import dev.luckyreward.internal.rules.DrawTable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a campaign's odds as Markdown. */
final class Disclosure {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~!#@:$]");

    private Disclosure() {}

    static String render(Campaign campaign, Forecast forecast) {
        StringBuilder page = new StringBuilder("Wheel odds, version " + campaign.version() + "\n\n");
        page.append("| Prize | Reward | Base chance | Long-run rate | Limits |\n|---|---|---:|---:|---|\n");
        for (Odds.Line line : baseOdds(campaign.wheel().prizes())) {
            double rate = forecast.longRunRate(line.prize().id());
            page.append(row(
                    line.prize(),
                    percent(line.chance()) + " | "
                            + percent(rate, rate <= 0.5 ? 1 - rate : restOfRates(campaign, forecast, line.prize()))));
        }
        if (campaign.wheel().prizes().stream().anyMatch(Prize::limited)) {
            page.append("\nThe chances and rates hold until a limit is reached.\n");
        }
        campaign.pity().ifPresent(pity -> page.append('\n').append(pity(pity)).append('\n'));
        if (campaign.hasChestTable()) {
            page.append("\nChest odds\n\n| Prize | Reward | Chance | Limits |\n|---|---|---:|---|\n");
            for (Odds.Line line : baseOdds(campaign.chest().prizes())) {
                page.append(row(line.prize(), percent(line.chance())));
            }
        } else {
            page.append("\nThe chest draws from the wheel.\n");
        }
        if (campaign.prizes().stream()
                .anyMatch(prize -> prize.reward().min() < prize.reward().max())) {
            page.append("\nEvery amount in a range is equally likely.\n");
        }
        return page.append("\nPercentages are rounded to the digits shown, so they may not add up to exactly 100%.\n")
                .toString();
    }

    private static List<Odds.Line> baseOdds(List<Prize> prizes) {
        return new DrawTable(0, prizes, null)
                .odds(0, prize -> Availability.AVAILABLE)
                .prizes();
    }

    private static String row(Prize prize, String chances) {
        return "| " + text(prize.id()) + " | " + text(prize.reward().describe()) + " | " + chances + " | "
                + limits(prize) + " |\n";
    }

    private static String limits(Prize prize) {
        if (!prize.limited()) {
            return "none";
        }
        List<String> limits = new ArrayList<>();
        if (prize.stock() != null) {
            limits.add(prize.stock() + " in total");
        }
        if (prize.stockPerDay() != null) {
            limits.add(prize.stockPerDay() + " a day");
        }
        if (prize.capPerPlayer() != null) {
            limits.add(prize.capPerPlayer() + " per player");
        }
        return String.join(", ", limits) + "; then " + text(Objects.requireNonNull(prize.fallback())) + " instead";
    }

    private static String pity(Pity pity) {
        List<String> parts = new ArrayList<>();
        if (pity.rampFrom() > 0) {
            parts.add("the chance rises by " + BigDecimal.valueOf(pity.rampBasisPoints(), 2)
                    + " percentage points a spin from spin " + pity.rampFrom());
        }
        if (pity.guaranteedAt() > 0) {
            parts.add("spin " + pity.guaranteedAt() + " is certain to draw it");
        }
        String prizes = pity.prizeIds().stream().map(Disclosure::text).collect(Collectors.joining(" or "));
        return "Counting spins since the last win of " + prizes + ": " + String.join(", and ", parts)
                + ". Other prizes shrink in proportion. A raised chance goes only to prizes that the player can still win."
                + " With none, the base chances apply and the count goes on.";
    }

    private static double restOfRates(Campaign campaign, Forecast forecast, Prize prize) {
        return campaign.wheel().prizes().stream()
                .filter(other -> !other.equals(prize))
                .mapToDouble(other -> forecast.longRunRate(other.id()))
                .sum();
    }

    private static String percent(Chance chance) {
        return percent(
                chance.asDouble(),
                new Chance(chance.denominator().subtract(chance.numerator()), chance.denominator()).asDouble());
    }

    /** Four decimals, or more where fewer would make a chance read as 0% or as 100% that is neither. */
    private static String percent(double chance, double rest) {
        BigDecimal smaller = BigDecimal.valueOf(Math.min(chance, rest)).movePointRight(2);
        int decimals = smaller.signum() == 0 ? 4 : Math.max(4, smaller.scale() - smaller.precision() + 3);
        BigDecimal rounded = smaller.setScale(decimals, RoundingMode.HALF_UP);
        return (chance <= rest ? rounded : BigDecimal.valueOf(100).subtract(rounded)).toPlainString() + "%";
    }

    private static String text(String text) {
        return MARKUP.matcher(text).replaceAll("\\\\$0");
    }
}
