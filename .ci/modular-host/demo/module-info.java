/** The README's sample, which .ci/consumer adds. */
module demo {
    requires com.zaxxer.hikari;
    requires dev.luckyreward.jdbi;
}
