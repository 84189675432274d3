package dev.luckyreward.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import org.junit.jupiter.api.Test;
import org.testcontainers.containers.ContainerFetchException;

class ContainersTest {
    @Test
    void aContainerIsReachedAtTheAddressThatItIsBoundTo() {
        assertThat(Containers.startOn("localhost", () -> 4321)).contains("127.0.0.1:4321");
    }

    @Test
    void dockerOnAnotherMachineIsNotUsedSinceItsLoopbackIsOutOfReach() {
        assertThat(Containers.startOn("docker.invalid", () -> fail("A container was started")))
                .isEmpty();
    }

    @Test
    void aFailedPullLeavesTheChoiceToTheNextSource() {
        assertThat(Containers.startOn("localhost", () -> {
                    throw new ContainerFetchException("Can't get Docker image");
                }))
                .isEmpty();
    }
}
