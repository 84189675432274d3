package dev.luckyreward.port;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Stores look a grant's key up by its hash. So no collation can confuse two keys, and a key stays used after its player
 * is erased without being kept.
 */
public final class KeyHash {
    private KeyHash() {}

    /** The SHA-256 of the key, in hex. */
    public static String of(String key) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(key.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
