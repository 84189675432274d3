package dev.luckyreward.internal.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The files that a campaign may read: itself, and the sheets in its own folder. */
@FunctionalInterface
public interface Folder {
    int MAX_BYTES = 8 << 20;

    /**
     * The file's bytes, of which one more than {@link #MAX_BYTES} is enough.
     *
     * @throws IllegalArgumentException saying why it cannot be read
     */
    byte[] bytes(String name);

    /** The folder of a campaign file. Links are followed first, so that none leads a sheet out of it. */
    static Folder of(Path campaignFile) {
        Path folder = Objects.requireNonNullElse(campaignFile.toAbsolutePath().getParent(), campaignFile);
        return name -> {
            try {
                Path file = folder.resolve(name);
                boolean isCampaign = file.equals(campaignFile.toAbsolutePath());
                if (!isCampaign
                        && (!file.normalize().startsWith(folder.normalize())
                                || !file.toRealPath().startsWith(folder.toRealPath()))) {
                    throw new IllegalArgumentException("it is outside the campaign's folder");
                }
                if (Files.exists(file) && !Files.isRegularFile(file)) {
                    throw new IllegalArgumentException("it is not a file");
                }
                try (InputStream in = Files.newInputStream(file)) {
                    return in.readNBytes(MAX_BYTES + 1);
                }
            } catch (NoSuchFileException e) {
                throw new IllegalArgumentException("there is no such file", e);
            } catch (IOException e) {
                throw new IllegalArgumentException("it cannot be opened", e);
            }
        };
    }

    /** Files that were uploaded together. */
    static Folder of(Map<String, byte[]> files) {
        return name -> Optional.ofNullable(files.get(name.replaceFirst("^\\./", "")))
                .orElseThrow(() -> new IllegalArgumentException(
                        "it is not among the files given, " + new TreeSet<>(files.keySet())));
    }

    /**
     * The file's text, with no byte-order mark.
     *
     * @throws IllegalArgumentException saying why it cannot be read
     */
    default String text(String name) {
        byte[] bytes = bytes(name);
        // The first bytes of .xlsx, .ods and .numbers, which are zip files, and of .xls.
        if (new String(bytes, 0, Math.min(4, bytes.length), StandardCharsets.ISO_8859_1)
                .matches("PK\3\4|\320\317\21\340")) {
            throw new IllegalArgumentException(
                    "it is a workbook. Save its sheet as text, and name that file: in Excel, "
                            + "File > Save As > CSV UTF-8, and in Google Sheets, File > Download > CSV");
        }
        if (bytes.length > MAX_BYTES) {
            throw new IllegalArgumentException("it is larger than " + (MAX_BYTES >> 20) + " MB");
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        // Bytes that are no UTF-8 become U+FFFD, and UTF-16 has a zero byte in each Latin letter.
        int bad = IntStream.of(text.indexOf('\uFFFD'), text.indexOf(0))
                .filter(index -> index >= 0)
                .min()
                .orElse(-1);
        if (bad >= 0) {
            throw new IllegalArgumentException(
                    "line " + (text.substring(0, bad) + ".").lines().count()
                            + " is not UTF-8 text. Save the file as UTF-8; in a spreadsheet, choose CSV UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
