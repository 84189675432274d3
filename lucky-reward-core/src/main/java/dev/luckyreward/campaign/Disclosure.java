package dev.luckyreward.campaign;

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
            page.append(row(line.prize(), percent(line.chance().asDouble()) + " | " + percent(rate)));
        }
        if (campaign.wheel().prizes().stream().anyMatch(Prize::limited)) {
            page.append("\nThe chances and rates hold until a limit is reached.\n");
        }
        campaign.pity().ifPresent(pity -> page.append('\n').append(pity(pity)).append('\n'));
        if (campaign.hasChestTable()) {
            page.append("\nChest odds\n\n| Prize | Reward | Chance | Limits |\n|---|---|---:|---|\n");
            for (Odds.Line line : baseOdds(campaign.chest().prizes())) {
                page.append(row(line.prize(), percent(line.chance().asDouble())));
            }
        } else {
            page.append("\nThe chest draws from the wheel.\n");
        }
        if (campaign.prizes().stream()
                .anyMatch(prize -> prize.reward().min() < prize.reward().max())) {
            page.append("\nEvery amount in a range is equally likely.\n");
        }
        return page.toString();
    }

    private static List<Odds.Line> baseOdds(List<Prize> prizes) {
        return new PrizeTable(0, prizes, null)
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
                + ". Other prizes shrink in proportion. A draw that a limit turns into another prize does not restart the count.";
    }

    /** Four decimals, or as many as three significant digits need, so that a small chance never reads as zero. */
    private static String percent(double chance) {
        BigDecimal percent = BigDecimal.valueOf(chance).movePointRight(2);
        int decimals = chance == 0 ? 4 : Math.max(4, percent.scale() - percent.precision() + 3);
        return percent.setScale(decimals, RoundingMode.HALF_UP).toPlainString() + "%";
    }

    private static String text(String text) {
        return MARKUP.matcher(text).replaceAll("\\\\$0");
    }
}
