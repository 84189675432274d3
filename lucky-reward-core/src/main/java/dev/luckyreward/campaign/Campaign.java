package dev.luckyreward.campaign;

import dev.luckyreward.internal.rules.CampaignChecks;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    private final Cycle cycle;
    private final int dailySpins;
    private final Cycle.@Nullable Calendar day;
    private final @Nullable Target target;
    private final @Nullable Pity pity;
    private final Map<String, Integer> grantCaps;
    private final List<Prize> prizes;
    private final PrizeTable wheel;
    private final PrizeTable chest;

    private Campaign(Builder builder, Cycle cycle) {
        this.id = builder.id;
        this.version = builder.version;
        this.effectiveAt = builder.effectiveAt;
        this.startsAt = builder.startsAt;
        this.endsAt = builder.endsAt;
        this.cycle = cycle;
        this.dailySpins = builder.dailySpins;
        this.day = builder.day;
        this.target = builder.target;
        this.pity = builder.pity;
        this.grantCaps = Map.copyOf(builder.grantCaps);
        this.prizes =
                Stream.concat(builder.wheel.stream(), builder.chest.stream()).toList();
        this.wheel = new PrizeTable(builder.wheel);
        this.chest = builder.chest.isEmpty() ? wheel : new PrizeTable(builder.chest);
    }

    /** Starts a campaign. The id is 1 to 64 ASCII letters, digits, dots, hyphens and underscores. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /**
     * Reads what {@link #definition()} wrote.
     *
     * @throws IllegalArgumentException unless every setting is understood
     */
    public static Campaign fromDefinition(String id, int version, Map<String, String> definition) {
        return Definition.read(id, version, definition);
    }

    /** Every setting by name, as it is stored. */
    public SortedMap<String, String> definition() {
        return Definition.write(this);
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

    /** When play starts. */
    public Optional<Instant> startsAt() {
        return Optional.ofNullable(startsAt);
    }

    /** The first instant at which play is over. */
    public Optional<Instant> endsAt() {
        return Optional.ofNullable(endsAt);
    }

    /** The kind of round. */
    public Cycle cycle() {
        return cycle;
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

    /** The wheel's pity rule. */
    public Optional<Pity> pity() {
        return Optional.ofNullable(pity);
    }

    /** How many cycle grants a cycle takes, by reason. */
    public Map<String, Integer> grantCaps() {
        return grantCaps;
    }

    /** The prizes of the wheel, then those of the chest. */
    public List<Prize> prizes() {
        return prizes;
    }

    /** The table that a spin draws from. */
    public PrizeTable wheel() {
        return wheel;
    }

    /** The table that the chest draws from, which is the wheel if the chest has none. */
    public PrizeTable chest() {
        return chest;
    }

    /** Whether the chest has a table of its own. */
    public boolean hasChestTable() {
        return prizes.size() > wheel.prizes().size();
    }

    /** Collects the settings. A cycle and a wheel are required. */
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
        private @Nullable Pity pity;
        private final Map<String, Integer> grantCaps = new TreeMap<>();
        private List<Prize> wheel = List.of();
        private List<Prize> chest = List.of();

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

        /** Sets the kind of round. */
        public Builder cycle(Cycle cycle) {
            this.cycle = Objects.requireNonNull(cycle, "cycle");
            return this;
        }

        /** Gives each player {@code count} spins a day, which lapse at the next reset. Daily stock resets then too. */
        public Builder dailySpins(int count, ZoneId zone, LocalTime resetTime) {
            this.dailySpins = count;
            this.day = new Cycle.Calendar(ChronoUnit.DAYS, DayOfWeek.MONDAY, zone, resetTime);
            return this;
        }

        /** Completes a cycle, and pays the asset, when {@code myAmount} reaches the amount. */
        public Builder target(long amount, Reward asset) {
            this.target = new Target(amount, asset);
            return this;
        }

        /** Sets the wheel's pity rule. A campaign has one at most. */
        public Builder pity(Pity pity) {
            if (this.pity != null) {
                throw new IllegalArgumentException("Campaign '" + id + "' can have only one pity rule");
            }
            this.pity = Objects.requireNonNull(pity, "pity");
            return this;
        }

        /** Applies at most {@code grants} cycle grants with this reason to one cycle of one player. */
        public Builder grantCap(String reason, int grants) {
            grantCaps.put(reason, grants);
            return this;
        }

        /** Sets the prizes of the wheel. */
        public Builder wheel(Prize... prizes) {
            return wheel(List.of(prizes));
        }

        /** Sets the prizes of the wheel. */
        public Builder wheel(List<Prize> prizes) {
            this.wheel = List.copyOf(prizes);
            return this;
        }

        /** Sets the prizes of the chest. Without them it draws from the wheel. */
        public Builder chest(Prize... prizes) {
            return chest(List.of(prizes));
        }

        /** Sets the prizes of the chest. Without them it draws from the wheel. */
        public Builder chest(List<Prize> prizes) {
            this.chest = List.copyOf(prizes);
            return this;
        }

        /**
         * Checks every setting.
         *
         * @throws IllegalArgumentException naming the prize or setting, and the rule that it breaks
         */
        public Campaign build() {
            try {

                Campaign campaign = unchecked();
                CampaignChecks.check(campaign);
                return campaign;
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("Campaign '" + id + "': " + e.getMessage(), e);
            }
        }

        /** For a stored version, which must stay readable however strict the checks become. */
        Campaign unchecked() {
            if (cycle == null) {
                throw new IllegalArgumentException("it needs a cycle");
            }
            return new Campaign(this, cycle);
        }
    }
}
