package dev.luckyreward.example.spring;

import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The host's own API: a player's gems. */
@RestController
@RequestMapping("/api")
class WalletController {
    record Balance(long gems) {}

    private final GemWallet wallet;

    WalletController(GemWallet wallet) {
        this.wallet = wallet;
    }

    @GetMapping("/wallet")
    Balance wallet(@AuthenticationPrincipal PlayerPrincipal player) {
        return new Balance(wallet.gems(player.uid()));
    }
}
