package dev.luckyreward.internal.rules;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.random.RandomGenerator;

/**
 * The random numbers of one call. A decision that runs again after a rollback gets the same ones. Rollbacks are likelier
 * for some prizes than others, so rolling afresh would bend the odds.
 */
public class ReplayableRandom implements RandomGenerator {
    private static final int CHUNK_BYTES = 5 * Long.BYTES;

    private static final SecureRandom SECURE = new SecureRandom();
    private final Random source;
    private long[] drawn = new long[0];
    private int filled;
    private int used;

    public ReplayableRandom(Random source) {
        this.source = source;
    }

    /** The numbers for a real call. */
    public static ReplayableRandom secure() {
        return new ReplayableRandom(SECURE);
    }

    final ReplayableRandom rewound() {
        used = 0;
        return this;
    }

    /** The dice for one draw. {@link RandomGenerator#nextLong(long)} rejects the values that would bias a modulo. */
    public LongUnaryOperator dice(Chances chances) {
        return this::nextLong;
    }

    /** Sixteen random hex digits. */
    final String token() {
        return HexFormat.of().toHexDigits(nextLong());
    }

    @Override
    public final long nextLong() {
        if (used == filled) {
            // One visit to the SecureRandom, which all threads share, covers a usual spin.
            byte[] bytes = new byte[CHUNK_BYTES];
            source.nextBytes(bytes);
            int count = CHUNK_BYTES / Long.BYTES;
            drawn = filled + count <= drawn.length ? drawn : Arrays.copyOf(drawn, 2 * filled + count);
            ByteBuffer.wrap(bytes).asLongBuffer().get(drawn, filled, count);
            filled += count;
        }
        return drawn[used++];
    }
}
