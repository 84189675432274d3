package dev.luckyreward.internal.rules;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** When an operator wants a cycle to end: at an instant, or so long after it was opened. */
public record CycleEnd(Figure figure, long millis) {
    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final int STEPS_PER_READ = 500;

    public static CycleEnd at(Instant instant) {
        return new CycleEnd(Figure.ENDS_BY, instant.toEpochMilli());
    }

    public static CycleEnd after(Duration length) {
        if (length.isNegative() || length.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("A cycle's length must be from 0 to 100 years, not " + length);
        }
        return new CycleEnd(Figure.LENGTH, length.toMillis());
    }

    Instant of(PlayerView view) {
        return (figure == Figure.LENGTH ? openedAt(view) : Instant.EPOCH).plusMillis(millis);
    }

    /** The time of the cycle's first stored record. After an import or a purge that is later than the truth, never earlier. */
    private static Instant openedAt(PlayerView view) {
        PlayerState player = view.player();
        Instant openedAt = player.seenAt();
        for (long last = player.sequence(); last > 0; last -= STEPS_PER_READ) {
            List<SpinRecord> records = view.records(Math.max(1, last - STEPS_PER_READ + 1), last);
            for (int i = records.size() - 1; i >= 0; i--) {
                if (records.get(i).cycleId() != player.cycle().cycleId()) {
                    return openedAt;
                }
                openedAt = records.get(i).at();
            }
        }
        return openedAt;
    }
}
