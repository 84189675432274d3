package dev.luckyreward.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.TestWheel;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the README and the docs true to the code. This module is the first to have all three jars at hand. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern SAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern CLASS = Pattern.compile("^(?:public )?class (\\w+)", Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("]\\(([^)#:]+)(#[^)]*)?\\)");
    private static final Pattern SECTION_LINK = Pattern.compile("]\\(([^)#:]*)#([^)]*)\\)");
    private static final Pattern TEST_NAME = Pattern.compile("`(\\w+(?:Test|Contract))`");
    private static final String IMPORTS = """
            import com.zaxxer.hikari.*; import dev.luckyreward.*; import dev.luckyreward.books.*;
            import dev.luckyreward.campaign.*; import dev.luckyreward.contract.*; import dev.luckyreward.jdbi.*;
            import dev.luckyreward.payout.*; import dev.luckyreward.port.*; import dev.luckyreward.redis.*;
            import java.net.URI;
            import java.nio.file.*;
            import java.time.*; import java.util.*; import java.util.concurrent.*;
            import redis.clients.jedis.RedisClient;
            """;
    /** The names that a sample may use without declaring them. */
    private static final String FRAGMENT = IMPORTS + """
            public class Sample {
                public static void run(Campaign campaign, SpinEngine engine) throws Exception {
                    new Sample(engine).body(campaign, engine);
                }
                final Operator operator;
                final org.jdbi.v3.core.Jdbi jdbi = org.jdbi.v3.core.Jdbi.create("jdbc:sqlite::memory:");
                Sample(SpinEngine engine) { operator = engine.operator(); }
                void body(Campaign campaign, SpinEngine engine) throws Exception {
            """;

    @TestFactory
    List<DynamicTest> everySampleCompilesAndThoseThatNeedNoServerRun(@TempDir Path scratch) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            Matcher sample = SAMPLE.matcher(Files.readString(page));
            for (int number = 1; sample.find(); number++) {
                String code = sample.group(1);
                Path folder = Files.createTempDirectory(scratch, "sample");
                tests.add(dynamicTest(page.getFileName() + ", sample " + number, () -> check(code, folder)));
            }
        }
        assertThat(tests).hasSizeGreaterThan(10);
        return tests;
    }

    @Test
    void everyYamlSampleIsACampaign() throws IOException {
        List<String> samples = new ArrayList<>();
        for (Path page : pages()) {
            Pattern.compile("```yaml\n(id: .*?)```", Pattern.DOTALL)
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(sample -> samples.add(sample.group(1)));
        }

        assertThat(samples)
                .isNotEmpty()
                .allSatisfy(sample -> assertThat(CampaignFile.read(
                                        "sample.yaml", Map.of("sample.yaml", sample.getBytes(StandardCharsets.UTF_8)))
                                .prizes())
                        .isNotEmpty());
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : pages()) {
            LINK.matcher(Files.readString(page))
                    .results()
                    .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                            .as("a link in %s", page)
                            .exists());
        }
    }

    @Test
    void everyLinkToASectionLeadsToAHeading() throws IOException {
        for (Path page : pages()) {
            Matcher link = SECTION_LINK.matcher(Files.readString(page));
            while (link.find()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(Files.readAllLines(target).stream()
                                .filter(line -> line.startsWith("#"))
                                .map(line -> line.toLowerCase(Locale.ROOT)
                                        .replaceAll("^#+ |[^\\w -]", "")
                                        .replace(' ', '-')))
                        .as("the headings of %s, for a link in %s", target, page)
                        .contains(link.group(2));
            }
        }
    }

    @Test
    void everyTestThatAPageNamesExists() throws IOException {
        List<String> files;
        try (Stream<Path> tree = Files.walk(ROOT)) {
            files = tree.map(file -> String.valueOf(file.getFileName())).toList();
        }
        for (Path page : pages()) {
            TEST_NAME
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(name -> assertThat(files.contains(name.group(1) + ".java"))
                            .as("%s, named in %s", name.group(1), page)
                            .isTrue());
        }
    }

    private static void check(String code, Path folder) throws Exception {
        Matcher wholeClass = CLASS.matcher(code);
        if (wholeClass.find()) {
            compile(folder.resolve(wholeClass.group(1) + ".java"), code.startsWith("import") ? code : IMPORTS + code);
            return;
        }
        compile(folder.resolve("Sample.java"), FRAGMENT + code + "}}");
        if (code.contains("System.getenv") || code.contains("Path.of")) {
            return;
        }
        Campaign campaign = campaign();
        SpinEngine engine =
                TestWheel.of(campaign, Instant.parse("2030-01-02T12:00:00Z")).engine();
        engine.openChest(42L, "docs");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, DocsTest.class.getClassLoader())) {
            loader.loadClass("Sample")
                    .getMethod("run", Campaign.class, SpinEngine.class)
                    .invoke(null, campaign, engine);
        }
    }

    private static void compile(Path file, String source) throws IOException {
        Files.writeString(file, source);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-proc:none", "-cp", System.getProperty("java.class.path"), file.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }

    private static Campaign campaign() {
        return Campaign.builder("wheel")
                .cycle(Cycle.perPlayer(Duration.ofDays(3)))
                .dailySpins(1, ZoneId.of("Asia/Shanghai"), LocalTime.of(5, 0))
                .target(100, Reward.asset("coupon", 1))
                .chest(Prize.of("opening", 1, Reward.progress(50)))
                .wheel(
                        Prize.of("step", 80, Reward.progress(10)),
                        Prize.of("gems", 19, Reward.asset("gem", 5)),
                        Prize.of("jackpot", 1, Reward.asset("gem", 1_000)))
                .build();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }
}
