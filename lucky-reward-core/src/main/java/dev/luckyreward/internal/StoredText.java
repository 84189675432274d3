package dev.luckyreward.internal;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The check on all text that the library stores, so that every store gives it back unchanged. */
public final class StoredText {
    public static final int MAX_NAME = 64;

    private StoredText() {}

    /**
     * Returns the text, if it is at most {@code maxLength} characters of well-formed Unicode without NUL.
     *
     * @throws IllegalArgumentException naming {@code what} and the cause
     */
    public static String check(String what, @Nullable String text, int maxLength) {
        if (text == null) {
            throw new IllegalArgumentException(what + " must not be null");
        }
        if (text.length() > maxLength) {
            throw new IllegalArgumentException(
                    what + " has " + text.length() + " characters; the limit is " + maxLength);
        }
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            // PostgreSQL refuses NUL, and drivers turn half a surrogate pair into '?'.
            if (point == 0 || Character.getType(point) == Character.SURROGATE) {
                throw new IllegalArgumentException(what + " has a NUL or an unpaired surrogate at index " + i);
            }
            i += Character.charCount(point);
        }
        return text;
    }

    /** A name is grouped and looked up in SQL, where MySQL would ignore a trailing space. */
    public static void checkName(String what, @Nullable String text) {
        String name = check(what, text, MAX_NAME);
        if (name.isEmpty() || !name.equals(name.strip()) || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    what + " must not be empty, start or end with a space, or hold a control character");
        }
    }

    /** A grant's key. */
    public static void checkKey(String key) {
        if (check("key", key, 200).isEmpty()) {
            throw new IllegalArgumentException("key must not be empty");
        }
    }

    /** The SHA-256 of the text in UTF-8, in hex. */
    public static String sha256(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
