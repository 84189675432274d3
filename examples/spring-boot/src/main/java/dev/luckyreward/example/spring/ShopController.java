package dev.luckyreward.example.spring;

import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The host's own API: a player's gems, and spins bought with them. */
@RestController
@RequestMapping("/api")
class ShopController {
    record Balance(long gems) {}

    private final Wallet wallet;
    private final Shop shop;

    ShopController(Wallet wallet, Shop shop) {
        this.wallet = wallet;
        this.shop = shop;
    }

    @GetMapping("/wallet")
    Balance wallet(@AuthenticationPrincipal PlayerPrincipal player) {
        return new Balance(wallet.gems(player.uid()));
    }

    @PostMapping("/shop/orders")
    Shop.Receipt buy(@AuthenticationPrincipal PlayerPrincipal player, @RequestParam int spins) {
        return shop.buy(player.uid(), spins);
    }
}
