package host;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.SpinLock;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.expression.spel.standard.SpelExpressionParser;

/** Has only a payout handler of its own, and prints what the starter made of it. */
@SpringBootApplication
public class Host {
    private static final CompletableFuture<Payout> PAID = new CompletableFuture<>();

    @Bean
    PayoutHandler wallet() {
        return PAID::complete;
    }

    public static void main(String[] args) throws Exception {
        try (ConfigurableApplicationContext context = SpringApplication.run(Host.class, args)) {
            context.getBean(LuckyReward.class).engine("daily").spin(7, "ci");
            Payout paid = PAID.get(1, TimeUnit.MINUTES);
            System.out.printf(
                    "Boot %s: paid %d %s, %d spin measured, %s, health %s%n",
                    SpringBootVersion.getVersion(),
                    paid.amount(),
                    paid.asset(),
                    context.getBean(MeterRegistry.class).get("lucky.reward.calls").timer().count(),
                    context.getBean(SpinLock.class).getClass().getSimpleName(),
                    // By name, since each line of Boot has the endpoint in a package of its own.
                    new SpelExpressionParser()
                            .parseExpression("healthForPath('luckyReward').status")
                            .getValue(context.getBean("healthEndpoint")));
        }
    }
}
