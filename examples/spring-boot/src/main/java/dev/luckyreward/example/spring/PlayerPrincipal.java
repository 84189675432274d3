package dev.luckyreward.example.spring;

import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.userdetails.User;

/** A logged-in player, with the uid that the wheel knows them by. */
final class PlayerPrincipal extends User {
    private static final long serialVersionUID = 1;

    private final long uid;

    PlayerPrincipal(long uid, String name, String encodedPassword) {
        super(name, encodedPassword, AuthorityUtils.createAuthorityList("ROLE_PLAYER"));
        this.uid = uid;
    }

    long uid() {
        return uid;
    }
}
