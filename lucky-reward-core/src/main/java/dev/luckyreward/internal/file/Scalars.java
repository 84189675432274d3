package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.settings.FileForm;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads single values. A failure's message is the end of a sentence, such as "but must be true or false". */
final class Scalars {
    static final Pattern NUMBER = Pattern.compile("[+-]?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][+-]?\\d{1,2})?");
    private static final Pattern DURATION_PART = Pattern.compile("\\s*(\\d{1,13})\\s*(ms|ns|[dhms])");
    private static final Pattern DATE = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:T|\\s+|$)");
    private static final Pattern CALENDAR =
            Pattern.compile("(?i)(daily|monthly|weekly\\s+([a-z]+))(?:\\s+at\\s+(\\S+))?(?:\\s+in\\s+(\\S+))?");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern CAPITAL_M = Pattern.compile("M(?![sS])");
    private static final Pattern RANGE = Pattern.compile("(.*[\\d.])\\s*[-–~]\\s*(.+)");

    private Scalars() {}

    /** The text with full-width digits, letters, signs and spaces as their ASCII forms. Nothing else is changed. */
    static String ascii(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = chars[i] >= '！' && chars[i] <= '～'
                    ? (char) (chars[i] - '！' + '!')
                    : chars[i] == '\u3000' ? ' ' : chars[i];
        }
        return new String(chars);
    }

    static BigDecimal decimal(String text) {
        if (!NUMBER.matcher(text).matches()) {
            throw new IllegalArgumentException("but must be a number, such as 1500 or 0.25");
        }
        return new BigDecimal(text);
    }

    static long wholeNumber(String text) {
        if (!NUMBER.matcher(text).matches()) {
            throw new IllegalArgumentException("but must be a whole number, such as 1500");
        }
        // YAML has no thousands mark, but someone who types 10.000 means ten thousand.
        if (MAYBE_THOUSANDS.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    "which could have a decimal point or a thousands mark. Write only its digits");
        }
        try {
            return new BigDecimal(text).longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("but must be a whole number of at most 18 digits", e);
        }
    }

    static int count(String text) {
        long number = wholeNumber(text);
        if (number != (int) number) {
            throw new IllegalArgumentException("but must be at most " + Integer.MAX_VALUE);
        }
        return (int) number;
    }

    /** One amount such as {@code 5}, or a range such as {@code 20-60}, made into a reward. */
    static Reward amount(String text, BiFunction<Long, Long, Reward> reward) {
        Matcher range = RANGE.matcher(text);
        boolean isRange = text.length() < 100 && range.matches();
        String min = isRange ? range.group(1) : text;
        String max = isRange ? range.group(2) : text;
        if (!NUMBER.matcher(min).matches() || !NUMBER.matcher(max).matches()) {
            throw new IllegalArgumentException(
                    "but must be a whole number or a range, such as 5 or 20-60. If a spreadsheet has turned a range into a date, write it as 20~60");
        }
        return reward.apply(wholeNumber(min), wholeNumber(max));
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> true;
            case "false", "no", "0" -> false;
            default -> throw new IllegalArgumentException("but must be true or false");
        };
    }

    /** A step such as {@code 6%}, in basis points. */
    static BigDecimal step(String text) {
        if (!text.endsWith("%")) {
            throw new IllegalArgumentException("but a ramp's step must be a percentage, such as 6%");
        }
        BigDecimal percent = decimal(text.substring(0, text.length() - 1).strip());
        if (percent.stripTrailingZeros().scale() > 4) {
            throw new IllegalArgumentException("but a ramp's step can have four decimals at most");
        }
        return percent.movePointRight(2);
    }

    static Duration duration(String text) {
        if (CAPITAL_M.matcher(text).find()) {
            throw new IllegalArgumentException(
                    "where M could be a month or a minute. Write m for minutes, days as in 30d, or 'monthly' for a cycle by the calendar");
        }
        Duration sum = Duration.ZERO;
        Matcher part = DURATION_PART.matcher(text.toLowerCase(Locale.ROOT));
        int parts = 0;
        for (; parts < FileForm.UNITS.size() && part.lookingAt(); parts++) {
            ChronoUnit unit = FileForm.UNITS.stream()
                    .filter(each -> each.getKey().equals(part.group(2)))
                    .findFirst()
                    .orElseThrow()
                    .getValue();
            sum = sum.plus(Long.parseLong(part.group(1)), unit);
            part.region(part.end(), part.regionEnd());
        }
        if (parts == 0 || part.regionStart() < part.regionEnd()) {
            throw new IllegalArgumentException("but must be a length of time, such as 72h, 30m or 1d 12h");
        }
        return sum;
    }

    /** A cycle by the calendar follows the file's zone and reset time, unless it gives its own. */
    static Cycle cycle(String text, Supplier<ZoneId> fileZone, LocalTime reset) {
        Matcher calendar = CALENDAR.matcher(text);
        if (!text.isEmpty() && Character.isDigit(text.charAt(0))) {
            return Cycle.perPlayer(duration(text));
        }
        if (!calendar.matches()) {
            throw new IllegalArgumentException("but must be like 72h, daily, weekly monday or monthly");
        }
        LocalTime time = calendar.group(3) == null ? reset : time(calendar.group(3));
        ZoneId zone = calendar.group(4) == null ? fileZone.get() : zone(calendar.group(4));
        if (calendar.group(2) == null) {
            return calendar.group(1).equalsIgnoreCase("daily") ? Cycle.daily(zone, time) : Cycle.monthly(zone, time);
        }
        DayOfWeek firstDay = Stream.of(DayOfWeek.values())
                .filter(day -> day.name().equalsIgnoreCase(calendar.group(2)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("but its day must be one of monday to sunday"));
        return Cycle.weekly(firstDay, zone, time);
    }

    static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "but must be a time zone, such as "
                            + Spelling.nearest(text, ZoneId.getAvailableZoneIds(), 2)
                                    .filter(near -> text.contains("/"))
                                    .orElse("Asia/Seoul or UTC"),
                    e);
        }
    }

    static LocalTime time(String text) {
        try {
            return LocalTime.parse(text.indexOf(':') == 1 ? "0" + text : text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("but must be a time of day, such as 05:00", e);
        }
    }

    /** A time with an offset stands by itself. Any other needs the zone, and a date alone is its midnight. */
    static Instant instant(String text, Supplier<ZoneId> zone) {
        Matcher date = DATE.matcher(text);
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    date.lookingAt() ? date(date) + "T" + clock(text.substring(date.end())) : text,
                    ZonedDateTime::from,
                    LocalDateTime::from);
            return time instanceof LocalDateTime local
                    ? local.atZone(zone.get()).toInstant()
                    : Instant.from(time);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("but must be a date and time, such as 2030-06-01 05:00", e);
        }
    }

    /** An instant, but not a date alone. */
    static Instant end(String text, Supplier<ZoneId> zone) {
        Instant instant = instant(text, zone);
        Matcher date = DATE.matcher(text);
        if (date.matches()) {
            throw new IllegalArgumentException("which could be the start of that day or its end. Write "
                    + date(date).plusDays(1) + " 00:00 to include the day, or " + date(date)
                    + " 00:00 to leave it out");
        }
        return instant;
    }

    private static LocalDate date(Matcher date) {
        return LocalDate.of(
                Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)), Integer.parseInt(date.group(3)));
    }

    /** A time of day, and any offset after it, as ISO 8601 writes them. */
    private static String clock(String text) {
        return text.isEmpty() ? "00:00" : (text.indexOf(':') == 1 ? "0" + text : text).replaceAll("\\s", "");
    }
}
