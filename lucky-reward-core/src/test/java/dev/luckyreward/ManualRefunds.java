package dev.luckyreward;

/** Lets a node sell before it has run a dispatcher, for tests that choose the moment of each delivery. */
public final class ManualRefunds {
    private ManualRefunds() {}

    public static SpinEngine on(SpinEngine engine) {
        engine.calls.runtime().node().wallet().dispatcherRuns(null);
        return engine;
    }
}
