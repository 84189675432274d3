package dev.luckyreward.example.spring;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.stereotype.Service;

/**
 * Stands in for the host's own log-in, and is not for copying: the players and the {@code metrics} scraper share one
 * unhashed password. It is {@code demo.password}, or else made up and logged at each start.
 */
@Service
class DemoAccounts implements UserDetailsService {
    private static final Logger LOG = LoggerFactory.getLogger(DemoAccounts.class);
    private static final Pattern NAME = Pattern.compile("[a-z0-9-]{1,64}");

    private final JdbcClient sql;
    private final String encodedPassword;

    DemoAccounts(JdbcClient sql, @Value("${demo.password:}") String configured) {
        String password = configured;
        if (password.isBlank()) {
            password = UUID.randomUUID().toString();
            LOG.warn("demo.password is not set. Until the next start it is {}", password);
        }
        this.sql = sql;
        this.encodedPassword = "{noop}" + password;
    }

    @Override
    public UserDetails loadUserByUsername(String name) {
        if (name.equals("metrics")) {
            return User.withUsername(name)
                    .password(encodedPassword)
                    .roles("METRICS")
                    .build();
        }
        return Optional.of(name)
                .filter(NAME.asMatchPredicate())
                .flatMap(valid -> sql.sql("SELECT uid FROM account WHERE name = ?")
                        .param(valid)
                        .query(Long.class)
                        .optional())
                .map(uid -> new PlayerPrincipal(uid, name, encodedPassword))
                .orElseThrow(() -> new UsernameNotFoundException("No such account"));
    }
}
