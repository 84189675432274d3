package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.port.Change;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpinRefusalTest extends EngineFixture {
    @Test
    void anOperatorLearnsTheRefusalThatASpinWouldGet() {
        SpinEngine engine = builder().build();
        Operator operator = engine.operator();
        assertThat(operator.refusal(UID, "")).contains(Reason.CHEST_NOT_OPENED);
        engine.openChest(UID, "test");
        assertThat(operator.refusal(UID, "")).isEmpty();
        assertThat(operator.refusal(UID, "gold")).contains(Reason.UNKNOWN_WHEEL);
        engine.spin(UID, "test", 5);
        assertThat(operator.refusal(UID, "")).contains(Reason.NO_SPINS);
        operator.pause();
        assertThat(operator.refusal(UID, "")).contains(Reason.CAMPAIGN_PAUSED);
    }

    @Test
    void askingWritesNothing() {
        SpinEngine engine = playing();
        List<Change> changes = decisions();

        assertThat(engine.operator().refusal(UID, "")).isEmpty();

        assertThat(changes).isEmpty();
        assertUnspent(engine);
    }
}
