package dev.luckyreward.campaign;

import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.internal.rules.TierTree;
import dev.luckyreward.internal.settings.StoredForm;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One immutable version of a lucky-wheel event. */
public final class Campaign {
    private final String id;
    private final int version;
    private final Instant effectiveAt;
    private final @Nullable Instant startsAt;
    private final @Nullable Instant endsAt;
    private final @Nullable Cycle cycle;
    private final boolean hasChest;
    private final @Nullable SpinRefill refill;
    private final List<Milestone> milestones;
    private final int dailySpins;
    private final Cycle.@Nullable Calendar day;
    private final @Nullable Target target;
    private final List<Pity> pity;
    private final Map<String, List<Pity>> ownPity = new LinkedHashMap<>();
    private final Map<String, Integer> grantCaps;
    private final List<Prize> prizes;
    private final List<Wheel> wheels;
    private final @Nullable Wheel chest;

    private Campaign(Builder builder) {
        this.id = builder.id;
        this.version = builder.version;
        this.effectiveAt = builder.effectiveAt;
        this.startsAt = builder.startsAt;
        this.endsAt = builder.endsAt;
        this.cycle = builder.cycle;
        this.hasChest = cycle != null && !builder.withoutChest;
        this.refill = builder.refill;
        this.milestones = List.copyOf(builder.milestones);
        this.dailySpins = builder.dailySpins;
        this.day = builder.day;
        this.target = builder.target;
        this.grantCaps = Map.copyOf(builder.grantCaps);
        this.wheels = Stream.concat(Stream.ofNullable(builder.unnamedWheel), builder.namedWheels.stream())
                .toList();
        this.pity = builder.pity.stream().map(rule -> covering(rule, wheels)).toList();
        wheels.forEach(wheel -> ownPity.put(
                wheel.name(),
                wheel.pity().stream().map(rule -> ownedBy(wheel, rule)).toList()));
        this.chest = builder.chest.prizes().isEmpty() ? null : builder.chest;
        this.prizes = Stream.concat(
                        wheels.stream().flatMap(wheel -> wheel.prizes().stream()), builder.chest.prizes().stream())
                .toList();
    }

    private static Pity covering(Pity rule, List<Wheel> wheels) {
        return rule.tier() == null
                ? rule
                : ((PitySettings) rule)
                        .covering(wheels.stream()
                                .flatMap(wheel ->
                                        new TierTree(wheel).prizeIds().getOrDefault(rule.tier(), Set.of()).stream())
                                .distinct()
                                .toList());
    }

    private static Pity ownedBy(Wheel wheel, Pity rule) {
        String prefix = wheel.name() + "/";
        return covering(rule, List.of(wheel))
                .named(prefix + rule.name())
                .resetBy(rule.resetBy().stream().map(prefix::concat).toList());
    }

    /** Starts a campaign. The id is 1 to 64 ASCII letters, digits, dots, hyphens and underscores, not all dots. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /**
     * Reads what {@link #definition()} wrote, however strict the checks of {@link Builder#build()} have become since. They
     * are applied if it is published as a new version.
     *
     * @throws IllegalArgumentException unless every setting is understood
     */
    public static Campaign fromDefinition(String id, int version, Map<String, String> definition) {
        return StoredForm.read(definition, builder(id).version(version), Builder::unchecked);
    }

    /** Every setting by name, as it is stored. */
    public SortedMap<String, String> definition() {
        return StoredForm.write(this);
    }

    /** The SHA-256 of its rules, in hex: of every setting but its id, its number and its {@link #effectiveAt()}. */
    public String hash() {
        return StoredForm.hash(definition());
    }

    /** The id, which all versions share. */
    public String id() {
        return id;
    }

    /** The version number. The highest one in effect draws. */
    public int version() {
        return version;
    }

    /** When this version takes effect; the epoch if at once. */
    public Instant effectiveAt() {
        return effectiveAt;
    }

    /** This version with another {@link #effectiveAt()}, for an operator who schedules a designer's file. */
    public Campaign scheduledFor(Instant instant) {
        SortedMap<String, String> definition = definition();
        definition.put("effectiveAt", instant.truncatedTo(ChronoUnit.MILLIS).toString());
        return fromDefinition(id, version, definition);
    }

    /** When play starts. */
    public Optional<Instant> startsAt() {
        return Optional.ofNullable(startsAt);
    }

    /** The first instant at which play is over. */
    public Optional<Instant> endsAt() {
        return Optional.ofNullable(endsAt);
    }

    /** The kind of round; empty if play is one round that lasts as long as the campaign. */
    public Optional<Cycle> cycle() {
        return Optional.ofNullable(cycle);
    }

    /** Whether each cycle begins with a chest. */
    public boolean hasChest() {
        return hasChest;
    }

    /** The free spins that come back with time. */
    public Optional<SpinRefill> refill() {
        return Optional.ofNullable(refill);
    }

    /** The rewards for making a number of spins. */
    public List<Milestone> milestones() {
        return milestones;
    }

    /** The milestones that a spin on this wheel can earn: the campaign's, then its own. */
    public List<Milestone> milestones(Wheel wheel) {
        return Stream.concat(milestones.stream(), wheel.milestones().stream()).toList();
    }

    /** The day's allowance of spins. */
    public int dailySpins() {
        return dailySpins;
    }

    /** The day that the allowance and daily stock follow. */
    public Optional<Cycle.Calendar> day() {
        return Optional.ofNullable(day);
    }

    /** The id of the day that holds this instant, or 0 in a campaign without days. */
    public long dayAt(Instant instant) {
        return day == null ? 0 : day.idAt(instant);
    }

    /** The goal of each cycle that opens under this version. */
    public Optional<Target> target() {
        return Optional.ofNullable(target);
    }

    /** The pity rules, highest first. */
    public List<Pity> pity() {
        return pity;
    }

    /** The rules that a wheel draws under, highest first: its own, each named {@code wheel/rule}, then the campaign's. */
    public List<Pity> pity(Wheel wheel) {
        return Stream.concat(ownPity.getOrDefault(wheel.name(), List.of()).stream(), pity.stream())
                .toList();
    }

    /** Each wheel's own rules, named as in {@link #pity(Wheel)}, then the campaign's. */
    public List<Pity> allPity() {
        return Stream.concat(ownPity.values().stream().flatMap(List::stream), pity.stream())
                .toList();
    }

    /** How many cycle grants a cycle takes, by reason. */
    public Map<String, Integer> grantCaps() {
        return grantCaps;
    }

    /** The prizes of each wheel, then those of the chest. A prize that is on several wheels comes once for each. */
    public List<Prize> prizes() {
        return prizes;
    }

    /** The first of {@link #wheels()}. */
    public Wheel wheel() {
        return wheels.get(0);
    }

    /** The unnamed wheel if there is one, then the named wheels in the order given. */
    public List<Wheel> wheels() {
        return wheels;
    }

    /** The chest's own table; empty if there is no chest, or it draws from the wheel. */
    public Optional<Wheel> chest() {
        return Optional.ofNullable(chest);
    }

    /** Collects the settings. Only a wheel is required. */
    public static final class Builder {
        private final String id;
        private int version = 1;
        private Instant effectiveAt = Instant.EPOCH;
        private @Nullable Instant startsAt;
        private @Nullable Instant endsAt;
        private @Nullable Cycle cycle;
        private int dailySpins;
        private Cycle.@Nullable Calendar day;
        private @Nullable Target target;
        private boolean withoutChest;
        private @Nullable SpinRefill refill;
        private final List<Pity> pity = new ArrayList<>();
        private final List<Milestone> milestones = new ArrayList<>();
        private final Map<String, Integer> grantCaps = new TreeMap<>();
        private @Nullable Wheel unnamedWheel;
        private final List<Wheel> namedWheels = new ArrayList<>();
        private Wheel chest = Wheel.of();

        private Builder(String id) {
            this.id = Objects.requireNonNull(id, "id");
        }

        /** Sets the version number, 1 by default. Any change to a stored campaign needs a new one. */
        public Builder version(int version) {
            this.version = version;
            return this;
        }

        /** Holds this version back until the given time. */
        public Builder effectiveAt(Instant instant) {
            this.effectiveAt = instant.truncatedTo(ChronoUnit.MILLIS);
            return this;
        }

        /** Refuses play before this time. */
        public Builder startsAt(Instant instant) {
            this.startsAt = instant.truncatedTo(ChronoUnit.MILLIS);
            return this;
        }

        /** Refuses play from this time on. */
        public Builder endsAt(Instant instant) {
            this.endsAt = instant.truncatedTo(ChronoUnit.MILLIS);
            return this;
        }

        /** Sets the kind of round. With none, there is no chest and the player can spin at once. */
        public Builder cycle(Cycle cycle) {
            this.cycle = Objects.requireNonNull(cycle, "cycle");
            return this;
        }

        /** Lets each cycle begin with the player's first spin, instead of a chest. */
        public Builder withoutChest() {
            this.withoutChest = true;
            return this;
        }

        /** Gives each player up to {@code max} free spins, of which {@code count} come back after each interval. */
        public Builder refillSpins(int count, Duration every, int max) {
            this.refill = new SpinRefill(count, every, max);
            return this;
        }

        /** Adds a reward for making a number of spins. */
        public Builder milestone(Milestone milestone) {
            milestones.add(Objects.requireNonNull(milestone, "milestone"));
            return this;
        }

        /** Gives each player {@code count} spins a day, which lapse at the next reset. Daily limits reset then too. */
        public Builder dailySpins(int count, ZoneId zone, LocalTime resetTime) {
            this.dailySpins = count;
            this.day = new Cycle.Calendar(ChronoUnit.DAYS, DayOfWeek.MONDAY, zone, resetTime);
            return this;
        }

        /** Completes a cycle, and pays the asset or bundle of assets, when {@code myAmount} reaches the amount. */
        public Builder target(long amount, Reward asset) {
            this.target = new Target(amount, asset);
            return this;
        }

        /** Adds a pity rule, which ranks below those added before it. */
        public Builder pity(Pity rule) {
            pity.add(Objects.requireNonNull(rule, "rule"));
            return this;
        }

        /** Applies at most {@code grants} cycle grants with this reason to one cycle of one player. */
        public Builder grantCap(String reason, int grants) {
            grantCaps.put(reason, grants);
            return this;
        }

        /** Sets the prizes of the unnamed wheel. */
        public Builder wheel(Prize... prizes) {
            return wheel(List.of(prizes));
        }

        /** Sets the prizes of the unnamed wheel. */
        public Builder wheel(List<Prize> prizes) {
            return wheel(Wheel.named("", prizes));
        }

        /** Adds a named wheel, or sets the unnamed one. All share the player's spins and progress, and the campaign's pity. */
        public Builder wheel(Wheel wheel) {
            if (wheel.name().isEmpty()) {
                unnamedWheel = wheel;
            } else {
                namedWheels.add(wheel);
            }
            return this;
        }

        /** Sets the prizes of the chest. Without them it draws from the wheel. */
        public Builder chest(Prize... prizes) {
            return chest(List.of(prizes));
        }

        /** Sets the prizes of the chest. Without them it draws from the wheel. */
        public Builder chest(List<Prize> prizes) {
            return chest(Wheel.named("", prizes));
        }

        /** Sets the prizes and tiers of the chest, which has no other setting of a wheel. */
        public Builder chest(Wheel table) {
            this.chest = Objects.requireNonNull(table, "table");
            return this;
        }

        /**
         * Checks every setting.
         *
         * @throws InvalidCampaignException listing every mistake, each with its prize or setting and the rule that it breaks
         */
        public Campaign build() {
            Campaign campaign = unchecked();
            CampaignChecks.require(campaign);
            return campaign;
        }

        /** For a stored version, which must stay readable however strict the checks become. */
        Campaign unchecked() {
            return new Campaign(this);
        }
    }
}
