/** The spin engine, its values and its ports. */
@SuppressWarnings("module") // The adapters are compiled after core, so the compiler cannot find them.
module dev.luckyreward {
    requires de.siegmar.fastcsv;
    requires org.slf4j;
    requires org.snakeyaml.engine;
    requires static org.jspecify;

    exports dev.luckyreward;
    exports dev.luckyreward.books;
    exports dev.luckyreward.campaign;
    exports dev.luckyreward.payout;
    exports dev.luckyreward.port;
    exports dev.luckyreward.internal.batch to
            dev.luckyreward.jdbi,
            dev.luckyreward.redis;

    // The records behind Prize, Reward, Pity and SpinResult, which a JSON library reads by reflection.
    opens dev.luckyreward.campaign;
    opens dev.luckyreward.internal.result;
}
