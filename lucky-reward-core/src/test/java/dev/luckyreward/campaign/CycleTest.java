package dev.luckyreward.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CycleTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "an ordinary day,     Asia/Shanghai,       05:00, 20261231, 2026-12-30T21:00:00Z, 2026-12-31T21:00:00Z",
        "a time that repeats, America/New_York,    01:30, 20261101, 2026-11-01T05:30:00Z, 2026-11-02T06:30:00Z",
        "a time that is skipped, America/New_York, 02:30, 20260308, 2026-03-08T07:30:00Z, 2026-03-09T06:30:00Z",
        "a skipped midnight,  America/Havana,      00:00, 20260308, 2026-03-08T05:00:00Z, 2026-03-09T04:00:00Z",
        "a half-hour shift,   Australia/Lord_Howe, 05:00, 20260404, 2026-04-03T18:00:00Z, 2026-04-04T18:30:00Z",
        "a leap day,          UTC,                 00:00, 20280229, 2028-02-29T00:00:00Z, 2028-03-01T00:00:00Z"
    })
    void aDayRunsFromOneResetToJustBeforeTheNext(
            String name, ZoneId zone, LocalTime reset, long id, Instant start, Instant end) {
        assertPeriod(Cycle.daily(zone, reset), id, start, end);
    }

    @Test
    void aWeekStartsOnItsDayAcrossTheNewYear() {
        assertPeriod(
                Cycle.weekly(DayOfWeek.WEDNESDAY, NEW_YORK, LocalTime.of(5, 0)),
                20261230,
                Instant.parse("2026-12-30T10:00:00Z"),
                Instant.parse("2027-01-06T10:00:00Z"));
    }

    @Test
    void aMonthStartsOnTheFirstEvenIfThatTimeComesTwice() {
        assertPeriod(
                Cycle.monthly(NEW_YORK, LocalTime.of(1, 30)),
                20261101,
                Instant.parse("2026-11-01T05:30:00Z"),
                Instant.parse("2026-12-01T06:30:00Z"));
    }

    @Test
    void aPerPlayerCycleCountsElapsedTimeFromTheChest() {
        Cycle cycle = Cycle.perPlayer(Duration.ofDays(3));
        Instant opened = Instant.parse("2026-10-31T12:00:00Z");

        assertThat(cycle.idAt(opened, 0)).isEqualTo(1);
        assertThat(cycle.idAt(opened, 41)).isEqualTo(42);
        assertThat(cycle.endAfter(opened)).isEqualTo("2026-11-03T12:00:00Z");
    }

    /** Samoa skipped a whole day in 2011, and Nuuk and Goose Bay have changed their clocks across midnight. */
    @ParameterizedTest
    @CsvSource({
        "America/New_York, 2026",
        "Pacific/Apia, 2011",
        "America/Nuuk, 2024",
        "America/Goose_Bay, 2006",
        "America/Sao_Paulo, 2018"
    })
    void aYearOfPeriodsHasNoHoleAndNoIdTwice(ZoneId zone, int year) {
        for (LocalTime reset : Stream.of("00:00", "00:30", "01:30", "02:30", "23:30")
                .map(LocalTime::parse)
                .toList()) {
            for (Cycle cycle : List.of(
                    Cycle.daily(zone, reset),
                    Cycle.weekly(DayOfWeek.FRIDAY, zone, reset),
                    Cycle.monthly(zone, reset))) {
                Instant start = cycle.endAfter(Instant.parse(year + "-01-01T00:00:00Z"));
                while (start.isBefore(Instant.parse((year + 1) + "-01-09T00:00:00Z"))) {
                    Instant end = cycle.endAfter(start);
                    assertThat(end).as("%s after %s", cycle, start).isAfter(start);
                    assertThat(cycle.idAt(end.minusMillis(1), 0))
                            .as("%s before %s", cycle, end)
                            .isEqualTo(cycle.idAt(start, 0))
                            .isLessThan(cycle.idAt(end, 0));
                    start = end;
                }
            }
        }
    }

    private static void assertPeriod(Cycle cycle, long id, Instant start, Instant end) {
        assertThat(cycle.idAt(start.minusMillis(1), 0)).isLessThan(id);
        assertThat(cycle.endAfter(start.minusMillis(1))).isEqualTo(start);
        for (Instant now = start; now.isBefore(end); now = now.plus(Duration.ofMinutes(15))) {
            assertThat(cycle.idAt(now, 0)).as("the id at %s", now).isEqualTo(id);
            assertThat(cycle.endAfter(now)).as("the end at %s", now).isEqualTo(end);
        }
        assertThat(cycle.idAt(end.minusMillis(1), 0)).isEqualTo(id);
        assertThat(cycle.idAt(end, 0)).isGreaterThan(id);
    }
}
