module extras {
    requires dev.luckyreward.redis;
    requires tools.jackson.databind;
}
