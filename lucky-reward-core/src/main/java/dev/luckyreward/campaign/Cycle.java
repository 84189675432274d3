package dev.luckyreward.campaign;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Objects;

/** A round of play with its own {@code myAmount}, and usually its own chest. */
public sealed interface Cycle {

    /** A cycle that starts when the player opens the chest or, with no chest, first spins. Its ids count from 1. */
    static Cycle perPlayer(Duration duration) {
        return new PerPlayer(duration);
    }

    /** A cycle that starts every day at this local time. */
    static Cycle daily(ZoneId zone, LocalTime time) {
        return new Calendar(ChronoUnit.DAYS, DayOfWeek.MONDAY, zone, time);
    }

    /** A cycle that starts every week on this day, at this local time. */
    static Cycle weekly(DayOfWeek dayOfWeek, ZoneId zone, LocalTime time) {
        return new Calendar(ChronoUnit.WEEKS, dayOfWeek, zone, time);
    }

    /** A cycle that starts on the first of every month, at this local time. */
    static Cycle monthly(ZoneId zone, LocalTime time) {
        return new Calendar(ChronoUnit.MONTHS, DayOfWeek.MONDAY, zone, time);
    }

    /** The id of a cycle that is opened at this instant by a player whose last cycle had {@code lastId}. */
    long idAt(Instant instant, long lastId);

    /** The end of a cycle that is opened at this instant. */
    Instant endAfter(Instant instant);

    /**
     * A cycle that follows the player.
     *
     * @param duration how long it runs from the opening of the chest
     */
    record PerPlayer(Duration duration) implements Cycle {
        /** Prefer {@link Cycle#perPlayer}. */
        public PerPlayer {
            Objects.requireNonNull(duration, "duration");
        }

        @Override
        public long idAt(Instant instant, long lastId) {
            return lastId + 1;
        }

        @Override
        public Instant endAfter(Instant instant) {
            return instant.plusMillis(duration.toMillis());
        }
    }

    /**
     * A period of the calendar. Its id is its first date, as in 20261231. A local time that comes twice counts the
     * first time; one that is skipped moves later by the length of the gap.
     *
     * @param unit days, weeks or months
     * @param firstDay the day on which a week starts
     * @param zone the zone of the calendar
     * @param time the local time at which a period starts
     */
    record Calendar(ChronoUnit unit, DayOfWeek firstDay, ZoneId zone, LocalTime time) implements Cycle {
        /** Prefer the factories of {@link Cycle}. */
        public Calendar {
            if (unit != ChronoUnit.DAYS && unit != ChronoUnit.WEEKS && unit != ChronoUnit.MONTHS) {
                throw new IllegalArgumentException("A calendar cycle is days, weeks or months, not " + unit);
            }
            Objects.requireNonNull(firstDay, "dayOfWeek");
            Objects.requireNonNull(zone, "zone");
            time = time.truncatedTo(ChronoUnit.MILLIS);
        }

        /** The id of the period that holds this instant. */
        public long idAt(Instant instant) {
            LocalDate first = firstDate(instant);
            return first.getYear() * 10_000L + first.getMonthValue() * 100L + first.getDayOfMonth();
        }

        @Override
        public long idAt(Instant instant, long lastId) {
            return idAt(instant);
        }

        @Override
        public Instant endAfter(Instant instant) {
            return start(firstDate(instant).plus(1, unit));
        }

        /** The start of the period that holds this instant. */
        public Instant startOf(Instant instant) {
            return start(firstDate(instant));
        }

        /** Compares instants, never wall times, which run backwards when summer time ends. */
        private LocalDate firstDate(Instant instant) {
            LocalDate date = LocalDate.ofInstant(instant, zone).plusDays(1);
            while (start(date).isAfter(instant)) {
                date = date.minusDays(1);
            }
            return switch (unit) {
                case WEEKS -> date.with(TemporalAdjusters.previousOrSame(firstDay));
                case MONTHS -> date.withDayOfMonth(1);
                default -> date;
            };
        }

        private Instant start(LocalDate date) {
            return ZonedDateTime.of(date, time, zone).toInstant();
        }
    }
}
