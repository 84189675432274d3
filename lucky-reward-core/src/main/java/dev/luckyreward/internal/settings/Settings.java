package dev.luckyreward.internal.settings;

import static dev.luckyreward.internal.settings.Type.AMOUNTS;
import static dev.luckyreward.internal.settings.Type.ASSETS;
import static dev.luckyreward.internal.settings.Type.COUNTS;
import static dev.luckyreward.internal.settings.Type.CYCLE;
import static dev.luckyreward.internal.settings.Type.DAY;
import static dev.luckyreward.internal.settings.Type.END;
import static dev.luckyreward.internal.settings.Type.ID;
import static dev.luckyreward.internal.settings.Type.LENGTH;
import static dev.luckyreward.internal.settings.Type.NAME;
import static dev.luckyreward.internal.settings.Type.NAMES;
import static dev.luckyreward.internal.settings.Type.RAMP;
import static dev.luckyreward.internal.settings.Type.REWARD;
import static dev.luckyreward.internal.settings.Type.START;
import static dev.luckyreward.internal.settings.Type.TEXTS;
import static dev.luckyreward.internal.settings.Type.TIME_OF_DAY;
import static dev.luckyreward.internal.settings.Type.WEIGHT;
import static dev.luckyreward.internal.settings.Type.ZONE;
import static dev.luckyreward.internal.settings.Type.count;
import static dev.luckyreward.internal.settings.Type.number;
import static dev.luckyreward.internal.settings.Type.part;
import static dev.luckyreward.internal.settings.Type.parts;
import static dev.luckyreward.internal.settings.Type.rows;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinRefill;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Every setting: its key, its type and bounds, how it is read and set, and its words. The stored form, campaign files,
 * sheets' columns, range checks, the JSON Schema and the list of changes all follow from this. The bounds keep every
 * product and sum in the rules inside a long.
 *
 * <p>A new setting is one {@code add} or {@code flag} here, and is stored under its key. The calls of {@code storedAs}
 * keep the names that released versions have stored.
 */
public final class Settings {
    public static final long MAX_AMOUNT = 1_000_000_000_000_000L;
    public static final int MAX_SPINS = 1_000_000;
    public static final int MAX_PITY_RULES = 100;
    public static final int MAX_PITY_SPIN = 100_000;
    public static final int MAX_PRICE_STEPS = 200;

    /** In all tables of a campaign together. */
    public static final int MAX_PRIZES = 20_000;

    private static final Type<Long> LIMIT = number(0, Long.MAX_VALUE);
    private static final Type<Long> AMOUNT = number(0, MAX_AMOUNT);
    private static final Type<Long> SPIN = number(1, Integer.MAX_VALUE);

    /** Stands in for a reward that cannot be read, so that no second mistake follows from it. */
    private static final Reward ANY_ASSET = Reward.asset("asset", 1);

    // spotless:off
    public static final Part<Prize, Prize> PRIZE = new Part<Prize, Prize>(
                    "a prize", () -> Prize.of("", 1, Reward.nothing()), Prize::id, p -> "prize '" + p.id() + "'")
            .add("id", NAME, Prize::id, (p, id) -> Prize.of(id, p.weight(), p.reward()),
                    "id: stock and caps follow it across versions").storedAs(null).needs("id")
            .add("weight", WEIGHT, Prize::weight, (p, weight) -> Prize.of(p.id(), weight, p.reward()),
                    "weight: a number, a percentage, a fraction, or 'rest'").needs("weight")
            .add("progress spins assets", REWARD, Prize::reward, (p, reward) -> Prize.of(p.id(), p.weight(), reward),
                    "reward").storedAs("reward")
            .add("tier", NAME, Prize::tier, Prize::tier, "tier: whose chance the prize shares")
            .add("stock", LIMIT, Prize::stock, Prize::stock, "stock: wins by all players together")
            .add("stockPerDay", LIMIT, Prize::stockPerDay, Prize::stockPerDay, "daily stock: wins by all players")
            .flag("releasedEvenly", Prize::hasEvenRelease, Prize::releasedEvenly, "even release: spreads a day's stock")
            .add("capPerPlayer", LIMIT, Prize::capPerPlayer, Prize::capPerPlayer, "cap: wins by one player")
            .add("capPerDay", LIMIT, Prize::capPerDay, Prize::capPerDay, "daily cap: wins by one player")
            .add("capPerCycle", LIMIT, Prize::capPerCycle, Prize::capPerCycle, "cap for a cycle: wins by one player")
            .add("copies", number(1, 1_000_000), Prize::copies, Prize::copies, "number of copies: makes a box")
            .flag("unique", Prize::isUnique, Prize::unique, "uniqueness: never comes to a player who has it")
            .add("convertAfter", number(1, 1_000_000), Prize::convertAfter, Prize::convertAfter,
                    "number of wins before it converts: later ones give convertTo")
            .add("convertTo", ASSETS, Prize::convertTo, Prize::convertTo, "converted reward: as in {dust: 25}")
            .add("fallback", NAME, Prize::fallback, Prize::fallback, "fallback: given instead once a limit is reached")
            .add("display", TEXTS, Prize::display, eachEntry(Prize::display), "display field: for clients to show");

    public static final Part<Tier, Tier> TIER = new Part<Tier, Tier>(
                    "a tier", () -> Tier.of("", 1), Tier::id, t -> "tier '" + t.id() + "'")
            .add("id", NAME, Tier::id, (t, id) -> Tier.of(id, t.weight()), "id").storedAs(null).needs("id")
            .add("weight", WEIGHT, Tier::weight, (t, weight) -> Tier.of(t.id(), weight),
                    "weight: a number, a percentage, a fraction, or 'rest'").needs("weight")
            .add("tier", NAME, Tier::parent, Tier::in, "parent: the tier that this one lies in")
            .add("fallback", NAME, Tier::fallback, Tier::fallback, "fallback: given once the player has all in it");

    public static final Part<Pity, Pity> PITY = new Part<Pity, Pity>(
                    "a pity rule", () -> Pity.of(List.of()), Pity::name, Settings::name)
            .add("prizes", NAMES, p -> p.tier() == null ? p.prizeIds() : null, (p, ids) -> Pity.of(ids), "prizes")
                    .storedAs("")
            .add("tier", NAME, Pity::tier, (p, id) -> Pity.ofTier(id), "tier: the rule covers every prize in it")
                    .needs("prizes", "tier")
            .add("named", NAME, p -> p.name().equals(Pity.DEFAULT_NAME) ? null : p.name(), Pity::named,
                    "name: a player's count belongs to it").storedAs("name")
            .add("guaranteedAt", count(1, MAX_PITY_SPIN), Pity::guaranteedAt, Pity::guaranteedAt, "guaranteed spin")
                    .storedAs("guaranteedAt", 0)
            .add("rampFrom", RAMP, Pity::ramp,
                    each((p, slope) -> p.rampFrom(slope.fromSpin(), slope.basisPoints().doubleValue())),
                    "ramp: from each spin on, the rise on every spin, as in {74: 6%}")
                    .storedAs("ramp", List.of(new Pity.Slope(0, BigDecimal.ZERO)))
            .add("featured", NAMES, Pity::featured, Pity::featured, "featured prizes: certain after a win of another")
            .add("featuredAfter", count(0, MAX_PITY_SPIN), p -> p.featuredAfter() == 1 ? null : p.featuredAfter(),
                    Pity::featuredAfter, "wins of other prizes before a featured one is certain: 1 unless given, and 0 for never")
            .add("featuredFrom", count(1, MAX_PITY_SPIN), Pity::featuredFrom, Pity::featuredFrom,
                    "spin from which a win is featured: until the player's first featured prize")
            .flag("playerChooses", Pity::isChosenByPlayer, Pity::playerChooses, "the player's choice of one featured prize")
            .flag("once", Pity::isOnce, Pity::once, "ending at the first win")
            .add("resetBy", NAMES, Pity::resetBy, Pity::resetBy, "resetting rules: their wins restart this count")
            .flag("withinCall", Pity::countsWithinCall, Pity::withinCall, "counting within a call");

    public static final Part<Milestone, Milestone> MILESTONE = new Part<Milestone, Milestone>(
                    "a milestone", () -> Milestone.at(1, ANY_ASSET), Settings::name, Settings::name)
            .add("at", SPIN, m -> m.repeats() ? null : m.spin(), (m, spin) -> Milestone.at(spin, m.reward()),
                    "spin: the one that earns it").storedAs(null)
            .add("every", SPIN, m -> m.repeats() ? m.spin() : null, (m, spin) -> Milestone.every(spin, m.reward()),
                    "spin: every multiple of it earns it").storedAs(null).needs("at", "every")
            .add("", SPIN, Milestone::spin, (m, spin) -> Milestone.at(spin, m.reward()), "")
            .flag("", Milestone::repeats, m -> Milestone.every(m.spin(), m.reward()), "").storedAs("repeats")
            .add("assets spins", REWARD, Milestone::reward, (m, reward) -> new Milestone(m.spin(), m.repeats(), reward),
                    "reward").storedAs("reward");

    public static final Part<Price, Price> PRICE = new Part<Price, Price>(
                    "a price", () -> Price.of("asset", 0), Price::asset, p -> "the price in '" + p.asset() + "'")
            .add("asset", NAME, Price::asset, (p, asset) -> Price.of(asset, 0), "asset").needs("asset")
            .add("amount", AMOUNT, Price::amount, (p, amount) -> Price.of(p.asset(), amount), "amount: for one spin")
                    .needs("amount")
            .add("forSpins", AMOUNTS, Price::forSpins, eachEntry(Price::forSpins),
                    "amount for a pack: so many spins together, as in {10: 1500}")
            .add("firstOfDay", AMOUNT, Price::firstOfDay, Price::firstOfDay, "amount for the day's first spin")
            .add("risesBy", AMOUNT, Price::risesBy, Price::risesBy, "rise: what each spin costs more than the last")
            .add("fromSpin", AMOUNTS, Price::fromSpin, eachEntry(Price::fromSpin),
                    "amount from spin: what each costs from that one on, as in {2: 19, 3: 39}");

    public static final Part<Wheel, Wheel> CHEST =
            table(new Part<>("the chest", Wheel::of, w -> "", w -> "the chest"));

    public static final Part<Wheel, Wheel> WHEEL = table(new Part<Wheel, Wheel>(
                    "a wheel", Wheel::of, Wheel::name, Settings::name)
            .add("named", NAME, w -> w.name().isEmpty() ? null : w.name(), (w, name) -> Wheel.named(name), "name")
                    .storedAs("name"))
            .add("fromAmount", AMOUNT, Wheel::fromAmount, Wheel::fromAmount, "starting amount: makes it a stage")
            .add("afterSpins", AMOUNT, Wheel::afterSpins, Wheel::afterSpins, "starting spin count: makes it a stage")
            .flag("refillWhenEmpty", Wheel::refillsWhenEmpty, Wheel::refillWhenEmpty, "refill when empty")
            .add("refillWhenWon", NAME, Wheel::refillsWhenWon, Wheel::refillWhenWon, "prize that refills the box")
            .flag("refillWithCycle", Wheel::refillsWithCycle, Wheel::refillWithCycle, "refill with the cycle")
            .add("startsAt", START, Wheel::startsAt, Wheel::startsAt, "start: when the wheel opens")
            .add("endsAt", END, Wheel::endsAt, Wheel::endsAt, "end: when the wheel is over")
            .add("prices", parts(PRICE, 10), Wheel::prices, each(Wheel::price), "prices: a buyer pays any one of them")
            .add("pity", parts(PITY, MAX_PITY_RULES), Wheel::pity, each(Wheel::pity),
                    "pity rules: they count only this wheel's spins, and rank above the campaign's")
            .add("milestones", parts(MILESTONE, 100), Wheel::milestones, each(Wheel::milestone),
                    "milestones: they count only this wheel's spins");

    public static final Part<Target, Target> TARGET = new Part<Target, Target>(
                    "the target", () -> new Target(1, ANY_ASSET), t -> "", t -> "the target")
            .add("amount", number(1, MAX_AMOUNT), Target::amount, (t, amount) -> new Target(amount, t.reward()),
                    "amount: the myAmount that completes the cycle").storedAs("").needs("amount")
            .add("assets", REWARD, Target::reward, (t, reward) -> new Target(t.amount(), reward), "reward")
                    .storedAs("reward").needs("assets");

    private static final Part<SpinRefill, SpinRefill> REFILL = new Part<SpinRefill, SpinRefill>(
                    "refillSpins", () -> new SpinRefill(1, Duration.ofHours(1), 1), r -> "", r -> "the spin refill")
            .add("count", count(1, MAX_SPINS), SpinRefill::spins, (r, n) -> new SpinRefill(n, r.every(), r.max()),
                    "count: how many come back at a time").storedAs("spins")
            .add("every", LENGTH, SpinRefill::every, (r, every) -> new SpinRefill(r.spins(), every, r.max()),
                    "interval: such as 4h").needs("every")
            .add("max", count(0, MAX_SPINS), SpinRefill::max, (r, max) -> new SpinRefill(r.spins(), r.every(), max),
                    "maximum: how many a player can hold").needs("max");

    public static final Part<Campaign, Campaign.Builder> CAMPAIGN = new Part<Campaign, Campaign.Builder>(
                    "a campaign", () -> Campaign.builder("unnamed"), c -> "", c -> "")
            .add("id", ID, Campaign::id, (b, id) -> Campaign.builder(id), "id: all versions share it")
                    .storedAs(null).needs("id")
            .add("$schema", NAME, c -> null, (b, url) -> b, "schema: where an editor finds it").storedAs(null)
            .add("version", count(1, Integer.MAX_VALUE), Campaign::version, Campaign.Builder::version,
                    "version: raise it for any change").storedAs(null)
            .add("zone", ZONE, c -> FileForm.localTime(c).map(Cycle.Calendar::zone).orElse(null), (b, zone) -> b,
                    "zone: that of every local time in the file, such as Asia/Seoul").storedAs(null)
            .add("reset", TIME_OF_DAY, c -> FileForm.localTime(c).map(Cycle.Calendar::time).orElse(null), (b, t) -> b,
                    "reset time: when a day or a calendar cycle starts, such as 05:00").storedAs(null)
            .add("effectiveAt", START, Campaign::effectiveAt, Campaign.Builder::effectiveAt, "time of taking effect")
                    .storedAs("effectiveAt", Instant.EPOCH)
            .add("startsAt", START, c -> c.startsAt().orElse(null), Campaign.Builder::startsAt,
                    "start: when play begins")
            .add("endsAt", END, c -> c.endsAt().orElse(null), Campaign.Builder::endsAt, "end: when play is over")
            .add("cycle", CYCLE, c -> c.cycle().orElse(null), Campaign.Builder::cycle,
                    "cycle: a length for each player such as 72h, or daily, weekly monday or monthly")
                    .storedAs("calendar.cycle", "NONE")
            .flag("withoutChest", c -> c.cycle().isPresent() && !c.hasChest(), Campaign.Builder::withoutChest,
                    "start without a chest: a cycle begins with its first spin")
            .add("dailySpins", DAY, c -> c.day().map(day -> new Type.Day(c.dailySpins(), day)).orElse(null),
                    (b, day) -> b.dailySpins(day.spins(), day.calendar().zone(), day.calendar().time()),
                    "number of daily spins")
            .add("refillSpins", part(REFILL), c -> c.refill().orElse(null),
                    (b, r) -> b.refillSpins(r.spins(), r.every(), r.max()), "free spins that come back with time")
                    .storedAs("refill")
            .add("target", part(TARGET), c -> c.target().orElse(null), (b, t) -> b.target(t.amount(), t.reward()),
                    "target: the goal of a cycle")
            .add("grantCap", COUNTS, Campaign::grantCaps, eachEntry(Campaign.Builder::grantCap),
                    "cap on grants: for each reason, the most in one cycle")
            .add("chest", part(CHEST), c -> c.chest().orElse(null), Campaign.Builder::chest, "chest")
            .add("wheel", part(WHEEL), c -> c.wheels().stream().filter(w -> w.name().isEmpty()).findAny().orElse(null),
                    Campaign.Builder::wheel, "unnamed wheel").storedAs(null)
            .add("wheels", parts(WHEEL, 100), c -> c.wheels().stream().filter(w -> !w.name().isEmpty()).toList(),
                    each(Campaign.Builder::wheel), "named wheels: stages, and those that the host names").storedAs(null)
            .add("", parts(WHEEL, 101), Campaign::wheels, each(Campaign.Builder::wheel), "").storedAs("wheel")
            .add("pity", parts(PITY, MAX_PITY_RULES), Campaign::pity, each(Campaign.Builder::pity),
                    "pity rules: highest first")
            .add("milestones", parts(MILESTONE, 100), Campaign::milestones, each(Campaign.Builder::milestone),
                    "milestones: rewards for making a number of spins").storedAs("milestone");

    private Settings() {}

    private static Part<Wheel, Wheel> table(Part<Wheel, Wheel> table) {
        return table
                .add("prizes", rows(PRIZE, MAX_PRIZES), Wheel::prizes, (w, all) -> Wheel.named(w.name(), all), "prizes")
                        .storedAs("")
                .add("tiers", rows(TIER, 2_000), Wheel::tiers, Wheel::tiers, "tiers: as in {five: 0.6%, three: rest}");
    }
    // spotless:on

    private static String name(Wheel wheel) {
        return wheel.name().isEmpty() ? "the wheel" : "wheel '" + wheel.name() + "'";
    }

    private static String name(Pity rule) {
        List<String> ids = rule.prizeIds();
        return !rule.name().equals(Pity.DEFAULT_NAME)
                ? "pity '" + rule.name() + "'"
                : "pity for "
                        + (rule.tier() != null
                                ? "tier '" + rule.tier() + "'"
                                : ids.subList(0, Math.min(ids.size(), 5)));
    }

    private static String name(Milestone milestone) {
        return "the milestone at "
                + (milestone.repeats() ? "every " + milestone.spin() + " spins" : "spin " + milestone.spin());
    }

    private static <B, V> BiFunction<B, List<V>, B> each(BiFunction<B, V, B> add) {
        return (draft, items) -> items.stream().reduce(draft, add, (first, second) -> second);
    }

    private interface Put<B, K, V> {
        B put(B draft, K key, V value);
    }

    private static <B, K, V> BiFunction<B, Map<K, V>, B> eachEntry(Put<B, K, V> put) {
        return (draft, entries) -> entries.entrySet().stream()
                .reduce(
                        draft,
                        (next, entry) -> put.put(next, entry.getKey(), entry.getValue()),
                        (first, second) -> second);
    }
}
