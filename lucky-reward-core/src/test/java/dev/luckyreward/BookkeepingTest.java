package dev.luckyreward;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.contract.Waiting;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.SpinRepository;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class BookkeepingTest extends EngineFixture {
    @Test
    void theBalanceCountsSpinsThatWaitForTheChest() {
        SpinEngine engine = builder().build();

        engine.grant(UID, Grant.forCycle("invite", 2));

        assertThat(engine.operator().timeline(UID, 1))
                .extracting(TimelineEntry::balance)
                .containsExactly(7L, 5L);
    }

    @Test
    void aVersionThatIsStoredAlreadyIsNotStoredAgain() {
        builder().build();
        builder().build().operator().publish(CAMPAIGN);

        assertThat(Waiting.await(call -> store.campaigns().read(CAMPAIGN.id(), 0, null, call))
                        .revision())
                .isEqualTo(1);
    }

    @Test
    void anErasureStartsOverWhenThePlayerMovesOnUnderIt() {
        SpinEngine other = builder().build();
        AtomicBoolean movedOn = new AtomicBoolean();
        BookStore books = proxy(BookStore.class, (self, method, arguments) -> {
            if (method.getName().equals("erase") && !movedOn.getAndSet(true)) {
                other.grant(UID, Grant.kept("order", 3));
            }
            return method.invoke(store.books(), arguments);
        });
        SpinRepository racing = proxy(
                SpinRepository.class,
                (self, method, arguments) ->
                        method.getName().equals("books") ? books : method.invoke(store, arguments));

        SpinEngine.builder(CAMPAIGN, racing, realLock).build().operator().erase(UID);

        assertThat(other.operator().exportPlayer(UID).state().erased()).isTrue();
        assertThat(other.operator().reconcile().spins().lapsed()).isEqualTo(8);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
