package dev.luckyreward.internal.forecast;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Campaigns;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PropertyResourceBundle;
import java.util.Random;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {
    private static final Campaign BANNER = wheel(
                    Prize.of("hero", 1, Reward.asset("gem", 5))
                            .display("name", "Aria")
                            .display("name_ko", "아리아")
                            .display("nameja", "アリア")
                            .display("name_zh", "艾莉亚")
                            .display("name_zh-Hant", "艾莉亞")
                            .display("name_zh_HK", "雅莉亞"),
                    blank("miss", 99))
            .pity(Pity.of("hero").guaranteedAt(90))
            .build();

    @TempDir
    Path host;

    @ParameterizedTest
    @ValueSource(strings = {"_ko", "_ja", "_zh", "_zh_Hant"})
    void everyBundleHasEveryKeyWithTheSameArguments(String suffix) throws IOException {
        assertThat(argumentsByKey(suffix)).isNotEmpty().isEqualTo(argumentsByKey(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            en-GB;   | Aria | 5 gem | 1.0000% |;    spin 90 is certain; A round lasts 72 hours
            fr;      | Aria | 5 gem | 1.0000% |;    spin 90 is certain; A round lasts 72 hours
            ko-KR;   | 아리아 | gem 5개 | 1.0000% |; 90회차에 확정 획득;   72시간 동안
            ja;      | アリア | gem×5 | 1.0000% |;   90回目で必ず;        72時間です
            zh-CN;   | 艾莉亚 | gem×5 | 1.0000% |;   第90抽必定获得;      持续72小时
            zh-Hans; | 艾莉亚 | gem×5 | 1.0000% |;   第90抽必定获得;      持续72小时
            zh-TW;   | 艾莉亞 | gem×5 | 1.0000% |;   第90抽必定獲得;      持續72小時
            zh-Hant; | 艾莉亞 | gem×5 | 1.0000% |;   第90抽必定獲得;      持續72小時
            zh-HK;   | 雅莉亞 | gem×5 | 1.0000% |;   第90抽必定獲得;      持續72小時
            """)
    void sentencesAndPrizeNamesAreInThePlayersLanguage(String tag, String row, String pity, String cycle) {
        assertThat(Forecast.of(BANNER).disclosure(Locale.forLanguageTag(tag)))
                .contains(row, pity, cycle, BANNER.hash());
    }

    @ParameterizedTest
    @ValueSource(strings = {"ko", "ja", "zh-CN", "zh-TW"})
    void aTranslationHasEveryFigureOfTheEnglishAndNoneOfItsWords(String tag) {
        for (int seed = 0; seed < 25; seed++) {
            Forecast forecast = Forecast.of(Campaigns.random(new Random(seed)).build());
            String translated = forecast.disclosure(Locale.forLanguageTag(tag));

            assertThat(matches("\\d+", translated))
                    .as("seed %d", seed)
                    .containsAll(matches("\\d+", forecast.disclosure()));
            assertThat(translated)
                    .as("seed %d", seed)
                    .doesNotContainPattern("\\b(the|a|to|or|spins?|nothing|none)\\b(?!\\\\)|\\{\\d}");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ko, name_kr",
        "ko, name_ko_KR",
        "ja-JP, name_jp",
        "zh, name_zh_CN",
        "zh-SG, name_cn",
        "zh-HK, name_tw",
        "fr-CA, name_fr"
    })
    void aNameIsFoundUnderTheOtherHeadersThatSheetsHave(String tag, String field) {
        Forecast forecast =
                Forecast.of(wheel(blank("hero", 1).display("name", "Aria").display(field, "Local"))
                        .build());

        assertThat(forecast.disclosure(Locale.forLanguageTag(tag))).contains("| Local |");
        assertThat(forecast.disclosure()).contains("| Aria |");
    }

    @Test
    void theTargetAndTheStartOfADayAreStated() {
        Forecast forecast = Forecast.of(Campaign.builder("wheel")
                .wheel(Prize.of("step", 1, Reward.progress(1)))
                .dailySpins(1, ZoneId.of("Asia/Seoul"), LocalTime.of(5, 0))
                .target(30, Reward.asset("cup", 2))
                .build());

        assertThat(forecast.disclosure(Locale.ENGLISH))
                .contains("Reaching 30 progress gives 2 cup.", "A day starts at 05:00 (Asia/Seoul).");
    }

    @Test
    void theLengthOfEachKindOfCycleIsStated() {
        ZoneId seoul = ZoneId.of("Asia/Seoul");
        Cycle weekly = Cycle.weekly(DayOfWeek.FRIDAY, seoul, LocalTime.of(5, 0));

        assertThat(with(Cycle.perPlayer(Duration.ofDays(72))).disclosure()).contains("lasts 72 days from");
        assertThat(with(Cycle.perPlayer(Duration.ofMinutes(90))).disclosure()).contains("lasts 1 hour 30 min from");
        assertThat(with(Cycle.daily(seoul, LocalTime.NOON)).disclosure())
                .contains("a day, and starts at 12:00 (Asia/Seoul)");
        assertThat(with(Cycle.monthly(seoul, LocalTime.NOON)).disclosure())
                .contains("a month, and starts on the first");
        assertThat(with(weekly).disclosure(Locale.FRENCH)).contains("a week, and starts on Friday at 05:00");
        assertThat(with(weekly).disclosure(Locale.KOREA)).contains("매주 금요일 05:00");
    }

    @Test
    void aHostAddsALanguageInAFileAsAnEditorSavesIt() throws IOException {
        write("fr", "\uFEFFtitle=Probabilités de l'événement, version {0}\r\nname.gem=gemmes|\r\n");

        assertThat(onClassPath(Locale.CANADA_FRENCH))
                .startsWith("Probabilités de l'événement, version 1\n")
                .contains("| 5 gemmes\\| |", "spin 90 is certain");
    }

    @Test
    void aHostCorrectsOneSentenceOfOneLanguage() throws IOException {
        write("zh_TW", "column.prize=商品");
        write("zh", "column.reward=奖励");

        assertThat(onClassPath(Locale.TAIWAN)).contains("| 商品 | 內容 |");
        assertThat(onClassPath(Locale.CHINA)).contains("| 奖品 | 奖励 |");
    }

    @Test
    void aHostThatIsAModuleNeedOpenNothing() throws IOException {
        write("ko", "column.prize=상품");
        Path info = Files.writeString(host.resolve("module-info.java"), "module host {}");
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, info.toString()))
                .isZero();
        Configuration modules =
                ModuleLayer.boot().configuration().resolve(ModuleFinder.of(host), ModuleFinder.of(), Set.of("host"));
        ClassLoader loader = ModuleLayer.boot()
                .defineModulesWithOneLoader(modules, getClass().getClassLoader())
                .findLoader("host");

        assertThat(disclosure(loader, Locale.KOREA)).contains("| 상품 | 내용 |");
    }

    @Test
    void aHostsFileThatWouldLoseAFigureOrBeIgnoredIsRefusedByName() throws IOException {
        write("fr", "pity.certain=Le tirage est garanti");
        write("de", "titel=Chancen {0}");
        Files.writeString(
                host.resolve("lucky-reward-disclosure_ko.properties"), "column.prize=상품", Charset.forName("EUC-KR"));

        assertThatIllegalStateException()
                .isThrownBy(() -> onClassPath(Locale.FRENCH))
                .withMessageEndingWith("_fr.properties: 'pity.certain' must have exactly [{0}]");
        assertThatIllegalStateException()
                .isThrownBy(() -> onClassPath(Locale.GERMAN))
                .withMessageEndingWith("_de.properties: the disclosure has no sentence 'titel'");
        assertThatIllegalStateException()
                .isThrownBy(() -> onClassPath(Locale.KOREAN))
                .withMessageContaining("_ko.properties cannot be read as properties in UTF-8");
    }

    private static Forecast with(Cycle cycle) {
        return Forecast.of(wheel(blank("miss", 1)).cycle(cycle).build());
    }

    private void write(String language, String text) throws IOException {
        Files.writeString(host.resolve("lucky-reward-disclosure_" + language + ".properties"), text, UTF_8);
    }

    private String onClassPath(Locale locale) throws IOException {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {host.toUri().toURL()})) {
            return disclosure(loader, locale);
        }
    }

    private static String disclosure(ClassLoader loader, Locale locale) {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return Forecast.of(BANNER).disclosure(locale);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static Map<String, List<String>> argumentsByKey(String suffix) throws IOException {
        try (InputStream in = Forecast.class.getResourceAsStream("disclosure" + suffix + ".properties")) {
            ResourceBundle bundle = new PropertyResourceBundle(in);
            Map<String, List<String>> arguments = new TreeMap<>();
            bundle.keySet().forEach(key -> arguments.put(key, matches("\\{\\d}", bundle.getString(key))));
            return arguments;
        }
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .sorted()
                .toList();
    }
}
