package dev.luckyreward.campaign;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.TestWheel;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Isolated
class DefaultZoneAndLocaleTest {
    private final TimeZone zone = TimeZone.getDefault();
    private final Locale locale = Locale.getDefault();

    @AfterEach
    void restoreDefaults() {
        TimeZone.setDefault(zone);
        Locale.setDefault(locale);
    }

    @ParameterizedTest
    @CsvSource({
        "Pacific/Kiritimati, tr-TR",
        "Pacific/Pago_Pago, ar-EG",
        "Asia/Kathmandu, th-TH-u-ca-buddhist-nu-thai",
        "Asia/Seoul, ko-KR",
        "Europe/Berlin, de-DE"
    })
    void theJvmsDefaultsChangeNothing(ZoneId otherZone, String otherLocale) {
        List<Object> expected = observe(ZoneOffset.UTC, Locale.ROOT);

        assertThat(observe(otherZone, Locale.forLanguageTag(otherLocale))).isEqualTo(expected);
    }

    private static List<Object> observe(ZoneId defaultZone, Locale defaultLocale) {
        TimeZone.setDefault(TimeZone.getTimeZone(defaultZone));
        Locale.setDefault(defaultLocale);
        ZoneId shanghai = ZoneId.of("Asia/Shanghai");
        Campaign campaign = wheel(Prize.of("again", 1, Reward.spins(1)), blank("miss", 1_234))
                .cycle(Cycle.weekly(DayOfWeek.FRIDAY, shanghai, LocalTime.of(5, 0)))
                .dailySpins(1, shanghai, LocalTime.of(5, 0))
                .pity(Pity.of("again").rampFrom(3, 125))
                .build();
        SpinEngine engine = TestWheel.of(campaign, Instant.parse("2026-12-31T20:59:59Z"))
                .nextPrizes("again")
                .engine();
        return List.of(
                campaign.definition(),
                Forecast.of(campaign).disclosure(),
                Forecast.of(campaign).disclosure(Locale.FRENCH),
                Forecast.of(campaign).disclosure(Locale.JAPAN),
                engine.openChest(42, "ios"),
                engine.status(42),
                engine.operator().timeline(42, 10));
    }
}
