package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuietNodeTest extends EngineFixture {
    @ParameterizedTest
    @ValueSource(strings = {"status", "odds"})
    void theCampaignIsReadBesideThePlayerAndNotAfter(String call) {
        AsyncSpinEngine engine = playing().async();
        now = NOON.plusSeconds(5);
        CompletableFuture<Boolean> playerReads = repository.holdPlayerReads();
        int before = repository.calls();

        CompletionStage<?> answer = call.equals("status") ? engine.status(UID) : engine.odds(UID);

        assertThat(repository.calls()).isEqualTo(before + 2);
        playerReads.complete(true);
        assertThat(answer.toCompletableFuture().join()).isNotNull();
    }
}
