package dev.luckyreward.example.spring;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.Order;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.campaign.Reward;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The player API. The uid comes from the log-in alone, and no body is read. */
@RestController
@RequestMapping({"/api/campaigns/{id}", "/api/lucky-reward"})
class WheelController {
    private static final String SOURCE = "web";
    private static final String MAIN_CAMPAIGN = "spring-wheel";

    /** What a player may see of a record, which also holds the rolls. */
    record Win(String spinId, String prizeId, Reward reward, Instant at) {}

    /** The cursor leads to older records, and is null once a page is not full. */
    record Page(List<Win> records, @Nullable String nextCursor) {}

    record PrizeOdds(String prizeId, Reward reward, double chance) {}

    record NextSpin(List<PrizeOdds> prizes) {}

    private final LuckyReward events;

    WheelController(LuckyReward events) {
        this.events = events;
    }

    @PostMapping("/open-chest")
    SpinResult openChest(@AuthenticationPrincipal PlayerPrincipal player, @PathVariable Optional<String> id) {
        return engine(id).openChest(player.uid(), SOURCE);
    }

    @PostMapping("/spin")
    SpinResult spin(@AuthenticationPrincipal PlayerPrincipal player, @PathVariable Optional<String> id) {
        return engine(id).spin(player.uid(), SOURCE);
    }

    @GetMapping("/quote")
    Quote quote(
            @AuthenticationPrincipal PlayerPrincipal player,
            @PathVariable Optional<String> id,
            @RequestParam int spins) {
        return engine(id).quote(player.uid(), spins);
    }

    /** The client makes up the order's id, and repeats it after any fault. The price is the one that it showed. */
    @PostMapping("/purchase")
    List<SpinResult> purchase(
            @AuthenticationPrincipal PlayerPrincipal player,
            @PathVariable Optional<String> id,
            @RequestParam String order,
            @RequestParam int spins,
            @RequestParam long gems) {
        String key = "order:" + player.uid() + ":" + order;
        return engine(id).purchase(player.uid(), SOURCE, Order.of(key, spins).seenPrice(GemWallet.GEM, gems));
    }

    @GetMapping("/status")
    PlayerStatus status(@AuthenticationPrincipal PlayerPrincipal player, @PathVariable Optional<String> id) {
        return engine(id).status(player.uid());
    }

    @GetMapping("/records")
    Page records(
            @AuthenticationPrincipal PlayerPrincipal player,
            @PathVariable Optional<String> id,
            @RequestParam(defaultValue = "20") int limit,
            @RequestParam(required = false) @Nullable String cursor) {
        List<SpinRecord> records = cursor == null
                ? engine(id).records(player.uid(), limit)
                : engine(id).records(player.uid(), limit, cursor);
        List<Win> wins = records.stream()
                .map(won -> new Win(won.spinId(), won.prizeId(), won.reward(), won.at()))
                .toList();
        return new Page(
                wins, records.size() < limit ? null : records.get(limit - 1).cursor());
    }

    @GetMapping("/odds")
    NextSpin odds(@AuthenticationPrincipal PlayerPrincipal player, @PathVariable Optional<String> id) {
        return new NextSpin(engine(id).odds(player.uid()).prizes().stream()
                .map(line -> new PrizeOdds(
                        line.prize().id(), line.prize().reward(), line.chance().asDouble()))
                .toList());
    }

    private SpinEngine engine(Optional<String> id) {
        return events.engine(id.orElse(MAIN_CAMPAIGN));
    }
}
