package dev.luckyreward.contract;

import dev.luckyreward.port.SpinRepository;

class InMemoryRepositoryContractTest extends SpinRepositoryContract {
    private final SpinRepository store = SpinRepository.inMemory();

    /** The object is the store, so every node shares it. */
    @Override
    protected SpinRepository newRepository() {
        return store;
    }
}
