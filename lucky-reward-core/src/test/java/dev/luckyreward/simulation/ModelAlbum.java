package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A wheel of cards that versions make unique and repeatable by turns, as one player sees it.
 *
 * @param owned what the host says that the player owns
 */
record ModelAlbum(Wheel wheel, ModelPlayer player, Set<String> owned) {
    static final String NAME = "album";

    static Wheel random(Random random) {
        List<Prize> prizes = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Prize card = Prize.of("card" + i, random.nextInt(1, 4), Reward.asset("card", 1))
                    .tier("legend");
            prizes.add(random.nextInt(6) == 0 ? card : card.unique());
        }
        prizes.set(0, prizes.get(0).stock(random.nextInt(20)).fallback("scrap"));
        Prize imp = Prize.of("imp", 1, Reward.asset("imp", 1)).tier("common");
        prizes.add(
                random.nextInt(3) == 0
                        ? imp
                        : imp.convertAfter(random.nextInt(1, 4)).convertTo(Reward.asset("scrap", 2, 4)));
        prizes.add(Prize.of("scrap", 0, Reward.asset("scrap", 9)).tier(random.nextBoolean() ? "legend" : "common"));
        Tier legend = Tier.percent("legend", random.nextInt(20, 60));
        Wheel album = Wheel.named(NAME, prizes)
                .tiers(random.nextBoolean() ? legend : legend.fallback("scrap"), Tier.rest("common"))
                .price(Price.of(random.nextBoolean() ? "gem" : "ticket", 1));
        Pity rule = Pity.ofTier("legend").guaranteedAt(random.nextInt(2, 5));
        return album.pity(
                rule.guaranteedAt() == 2
                        ? rule.featured("card1")
                        : rule.featured("card1", "card2").playerChooses());
    }

    /** It also names prizes that are never unique. */
    static Set<String> randomInventory(Random random) {
        return Stream.of("card0", "card1", "card2", "imp", "step")
                .filter(id -> random.nextInt(5) == 0)
                .collect(Collectors.toSet());
    }

    static boolean converts(Prize prize, ModelPlayer player) {
        return prize.convertAfter() != null && wins(prize, player) >= prize.convertAfter();
    }

    boolean isRefused() {
        return hasAllCards() && wheel.tiers().get(0).fallback() == null;
    }

    /** Whether the last card may come before the last of these spins, and leave nothing to draw. */
    boolean mayRunOutWithin(int spins) {
        return wheel.name().equals(NAME)
                && wheel.tiers().get(0).fallback() == null
                && wheel.prizes().subList(0, 3).stream().allMatch(Prize::isUnique)
                && wheel.prizes().subList(0, 3).stream()
                                .filter(card -> !has(card))
                                .count()
                        < spins;
    }

    /** The wheel with what the player can still win. With no card left, the scrap has their tier's chance. */
    Wheel left() {
        if (!wheel.name().equals(NAME)) {
            return wheel;
        }
        List<Prize> prizes = new ArrayList<>(wheel.prizes());
        prizes.removeIf(prize -> has(prize) || isRefused());
        if (hasAllCards() && !isRefused()) {
            prizes.add(wheel.prize("scrap").tier("legend").weight(1));
        }
        Wheel left = Wheel.named(NAME, prizes).tiers(wheel.tiers());
        boolean coversNothing = hasAllCards() && wheel.prize("scrap").tier().equals("common");
        return coversNothing ? left : left.pity(wheel.pity().get(0));
    }

    private boolean hasAllCards() {
        return wheel.name().equals(NAME)
                && wheel.prizes().subList(0, 3).stream().allMatch(this::has);
    }

    boolean has(Prize prize) {
        return prize.isUnique() && (owned.contains(prize.id()) || wins(prize, player) > 0);
    }

    private static long wins(Prize prize, ModelPlayer player) {
        return player.wins.stream()
                .filter(win -> win.prizeId().equals(prize.id()))
                .count();
    }
}
