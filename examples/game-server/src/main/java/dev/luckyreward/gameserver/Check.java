package dev.luckyreward.gameserver;

import static java.util.stream.Collectors.joining;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code check} command: a campaign file's mistakes, or else what it will do. It needs no server. */
record Check(boolean passed, List<String> lines) {
    private static final MathContext DIGITS = new MathContext(5);

    /** Less than any chance that weights can give, so a gap this small is only the rounding of doubles. */
    private static final double ROUNDING = 1e-13;

    static Check of(String file) {
        return of(file, null);
    }

    /** Also says what would change, or be refused, if the earlier file were the version that is live. */
    static Check of(String file, @Nullable String earlierFile) {
        try {
            LuckyReward events = LuckyReward.builder(SpinRepository.inMemory(), SpinLock.inProcess())
                    .build();
            Campaign campaign = CampaignFile.read(Path.of(file));
            if (earlierFile != null) {
                Campaign earlier = CampaignFile.read(Path.of(earlierFile));
                if (!earlier.id().equals(campaign.id())) {
                    return new Check(
                            false,
                            List.of(earlierFile + " is campaign '" + earlier.id() + "', not '" + campaign.id() + "'"));
                }
                events.publish(earlier.scheduledFor(Instant.EPOCH));
            }
            VersionReview review = events.review(campaign);
            return review.refusals().isEmpty()
                    ? new Check(true, report(campaign, review))
                    : new Check(false, review.refusals());
        } catch (InvalidCampaignException e) {
            return new Check(false, e.mistakes());
        } catch (InvalidPathException e) {
            return new Check(
                    false,
                    List.of(e.getInput()
                            + ": Java cannot open this name here. Use a UTF-8 locale, or rename the file"));
        }
    }

    /** The lines for a console. A character that it cannot show, or would obey, is written as its code point. */
    byte[] encode(Charset charset) {
        CharsetEncoder encoder = charset.newEncoder();
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            line.codePoints()
                    .forEach(point -> text.append(
                            !Character.isISOControl(point) && encoder.canEncode(Character.toString(point))
                                    ? Character.toString(point)
                                    : String.format(Locale.ROOT, "<U+%04X>", point)));
            text.append(System.lineSeparator());
        }
        return text.toString().getBytes(charset);
    }

    private static List<String> report(Campaign campaign, VersionReview review) {
        List<String> lines = new ArrayList<>();
        lines.add("Version " + campaign.version() + " of campaign '" + campaign.id() + "' has no mistakes.");
        section(lines, "Warnings", review.warnings().stream().map(warning -> "  " + warning));
        section(
                lines,
                review.comparedWith() == null ? "Settings" : "Changes since version " + review.comparedWith(),
                review.changedSettings().stream().map(change -> "  " + change));
        table(
                lines,
                "Tiers",
                List.of("Base", "Long run", "Tier"),
                review.tiers().stream()
                        .filter(tier -> tier.after() != null)
                        .map(tier -> row(
                                Objects.requireNonNull(tier.after()), tier.tierId(), tier.inChest(), tier.wheel())));
        table(
                lines,
                "Odds",
                List.of("Base", "Long run", "Prize"),
                review.prizes().stream()
                        .filter(prize -> prize.after() != null)
                        .map(prize -> row(
                                Objects.requireNonNull(prize.after()),
                                prize.prizeId(),
                                prize.inChest(),
                                prize.wheel())));
        table(
                lines,
                "Costs",
                List.of("Per", "Amount", "Asset"),
                review.costs().stream()
                        .filter(cost -> cost.after() > 0)
                        .map(cost -> List.of(
                                cost.per().name().toLowerCase(Locale.ROOT),
                                number(cost.after()),
                                cost.asset() + on(cost.wheel()))));
        table(
                lines,
                "Spins that a new player needs, for the target and up to " + Goal.MAX_PRIZES + " prizes",
                List.of("Mean", "Half", "90%", "99%", "All", "Goal"),
                Goal.forecasts(campaign, review).entrySet().stream().map(goal -> row(goal.getKey(), goal.getValue())));
        section(lines, "Disclosure", Forecast.of(campaign).disclosure().lines());
        return lines;
    }

    private static List<String> row(VersionReview.Rates rates, String id, boolean inChest, String wheel) {
        return List.of(percent(rates.base()), percent(rates.longRun()), id + (inChest ? " in the chest" : on(wheel)));
    }

    private static List<String> row(Goal goal, SpinsNeeded spins) {
        String name = Objects.requireNonNullElse(goal.prizeId(), "the target") + on(goal.wheel());
        if (spins.knownUpTo().isPresent()) {
            return List.of("?", "?", "?", "?", "?", name + " (" + spins + ")");
        }
        return List.of(
                Double.isFinite(spins.mean()) ? number(spins.mean()) : "-",
                count(spins.percentile(50)),
                count(spins.percentile(90)),
                count(spins.percentile(99)),
                count(spins.worstCase()),
                name + (spins.simulatedPlayers() == 0 ? "" : " (simulated, " + spins.simulatedPlayers() + " players)"));
    }

    private static void section(List<String> lines, String title, Stream<String> body) {
        List<String> content = body.toList();
        if (!content.isEmpty()) {
            lines.addAll(List.of("", title));
            lines.addAll(content);
        }
    }

    /** Names stand last, since a console draws some scripts twice as wide, which would shift the columns after them. */
    private static void table(List<String> lines, String title, List<String> header, Stream<List<String>> rows) {
        List<List<String>> all = Stream.concat(Stream.of(header), rows).toList();
        String format = Stream.iterate(0, column -> column < header.size() - 1, column -> column + 1)
                .map(column -> "  %"
                        + all.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(joining("", "", "  %s"));
        if (all.size() > 1) {
            section(lines, title, all.stream().map(row -> String.format(Locale.ROOT, format, row.toArray())));
        }
    }

    private static String on(String wheel) {
        return wheel.isEmpty() ? "" : " on wheel " + wheel;
    }

    private static String count(OptionalInt spins) {
        return spins.isPresent() ? Integer.toString(spins.getAsInt()) : "-";
    }

    /** Reads 0% or 100% only if it is. */
    private static String percent(double chance) {
        BigDecimal rest = 1 - chance < ROUNDING ? BigDecimal.ZERO : new BigDecimal(100 * (1 - chance), DIGITS);
        return (chance < 0.99
                        ? number(100 * chance)
                        : BigDecimal.valueOf(100)
                                .subtract(rest)
                                .stripTrailingZeros()
                                .toPlainString())
                + "%";
    }

    private static String number(double value) {
        return value >= 10_000
                ? String.format(Locale.ROOT, "%.0f", value)
                : new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString();
    }
}
