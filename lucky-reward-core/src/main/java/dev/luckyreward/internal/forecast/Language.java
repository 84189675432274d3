package dev.luckyreward.internal.forecast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.luckyreward.campaign.Prize;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.ResourceBundle.Control;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The disclosure's sentences and names in one language. The designer's own text is escaped, so it stays text.
 *
 * <p>It chains the bundles itself, since {@link ResourceBundle#getBundle} would try the JVM's default locale, and from
 * a named module would not see a host's file.
 */
final class Language {
    private static final String SHIPPED = "/dev/luckyreward/campaign/disclosure";

    /** In no package, so that a host's module need not open anything. */
    private static final String HOSTS = "lucky-reward-disclosure";

    private static final Control NAMING = Control.getControl(Control.FORMAT_PROPERTIES);
    private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d)}");
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~!#@:$]");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final Pattern SEPARATOR = Pattern.compile("[-_. ]");

    /** Other ways in which designers name the shipped languages. */
    private static final Map<String, List<String>> ALSO_NAMED = Map.of(
            "_ko", List.of("namekr", "namekokr"),
            "_ja", List.of("namejp", "namejajp"),
            "_zh", List.of("namecn", "namezhcn", "namezhhans"),
            "_zh_Hant", List.of("nametw", "namezhtw"));

    private final Map<String, String> texts = new HashMap<>();

    /** The display fields that can name a prize, best last. */
    private final List<String> nameFields = new ArrayList<>();

    /** The language of the sentence that names a day of the week. */
    private Locale ofWeekdays = Locale.ENGLISH;

    Language(Locale locale) {
        ClassLoader host = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Language.class.getClassLoader());
        // A country ranks above a script, so that a host's zh_TW corrects the shipped zh_Hant.
        List<Locale> candidates = new ArrayList<>(NAMING.getCandidateLocales(HOSTS, locale));
        candidates.sort(Comparator.comparing(each -> each.getCountry().isEmpty()));
        for (int i = candidates.size() - 1; i >= 0; i--) {
            String suffix = NAMING.toBundleName("", candidates.get(i));
            String weekly = texts.get("round.weekly");
            add(SHIPPED + suffix + ".properties", Language.class::getResourceAsStream);
            add(HOSTS + suffix + ".properties", host::getResourceAsStream);
            if (weekly != null && !weekly.equals(texts.get("round.weekly"))) {
                ofWeekdays = candidates.get(i);
            }
            nameFields.addAll(ALSO_NAMED.getOrDefault(suffix, List.of()));
            nameFields.add(plain("name" + suffix));
        }
    }

    /** The sentence with this key, with each argument in the place of its {@code {0}} to {@code {9}}. */
    String say(String key, Object... arguments) {
        return ARGUMENT.matcher(Objects.requireNonNull(texts.get(key), key))
                .replaceAll(place -> Matcher.quoteReplacement(arguments[Integer.parseInt(place.group(1))].toString()));
    }

    /** The items, with the text of this key between them. */
    String join(String key, List<String> items) {
        return String.join(say(key), items);
    }

    /** The prize's name in this language, or else its plain name, or else its id. */
    String name(Prize prize) {
        return escape(prize.display().entrySet().stream()
                .filter(field -> nameFields.contains(plain(field.getKey()))
                        && !field.getValue().isBlank())
                .max(Comparator.comparing(field -> nameFields.lastIndexOf(plain(field.getKey()))))
                .map(Map.Entry::getValue)
                .orElse(prize.id()));
    }

    /** An asset, a tier or a wheel, which have only ids unless the host's bundle names them. */
    String name(String id) {
        return escape(texts.getOrDefault("name." + id, id));
    }

    String name(DayOfWeek day) {
        return day.getDisplayName(TextStyle.FULL, ofWeekdays);
    }

    private static String escape(String text) {
        return MARKUP.matcher(CONTROL.matcher(text).replaceAll(" ")).replaceAll("\\\\$0");
    }

    private static String plain(String field) {
        return SEPARATOR.matcher(field).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** The first file is the English one. A later one must fit it, or a figure would go missing from the page. */
    private void add(String file, Function<String, @Nullable InputStream> open) {
        ResourceBundle bundle = read(file, open);
        boolean first = texts.isEmpty();
        for (String key : bundle.keySet()) {
            String replaced = texts.put(key, bundle.getString(key));
            if (first || key.startsWith("name.")) {
                continue;
            }
            if (replaced == null) {
                throw new IllegalStateException(file + ": the disclosure has no sentence '" + key + "'");
            }
            if (!arguments(replaced).equals(arguments(bundle.getString(key)))) {
                throw new IllegalStateException(file + ": '" + key + "' must have exactly " + arguments(replaced));
            }
        }
    }

    private static Set<String> arguments(String sentence) {
        return new TreeSet<>(
                ARGUMENT.matcher(sentence).results().map(MatchResult::group).toList());
    }

    private static ResourceBundle read(String file, Function<String, @Nullable InputStream> open) {
        try (InputStream in = open.apply(file)) {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(in == null ? new byte[0] : in.readAllBytes()))
                    .toString();
            return new PropertyResourceBundle(new StringReader(text.replace("\uFEFF", "")));
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalStateException(file + " cannot be read as properties in UTF-8: " + e, e);
        }
    }
}
