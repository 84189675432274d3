package dev.luckyreward.internal;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** A place in one player's records. The checksum turns a cut, mistyped or foreign cursor into an error. */
public final class Cursor {
    private static final int SEQUENCE_DIGITS = 16;
    private static final int LENGTH = SEQUENCE_DIGITS + 8;

    private Cursor() {}

    public static String of(long uid, long sequence) {
        CRC32 checksum = new CRC32();
        checksum.update(ByteBuffer.allocate(16).putLong(uid).putLong(sequence).array());
        return HexFormat.of().toHexDigits(sequence) + HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    public static long sequence(long uid, String cursor) {
        if (StoredText.check("cursor", cursor, LENGTH).length() == LENGTH
                && cursor.chars().allMatch(HexFormat::isHexDigit)) {
            long sequence = HexFormat.fromHexDigitsToLong(cursor, 0, SEQUENCE_DIGITS);
            if (of(uid, sequence).equals(cursor)) {
                return sequence;
            }
        }
        throw new IllegalArgumentException("The cursor is broken, or belongs to another player");
    }
}
