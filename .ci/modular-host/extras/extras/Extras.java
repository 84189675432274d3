package extras;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.redis.JedisSpinLock;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import redis.clients.jedis.RedisClient;
import tools.jackson.databind.json.JsonMapper;

/** What the README's sample does not reach: a campaign file with a sheet, the Redis lock, and results as JSON. */
public class Extras {
    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("wheel.csv"), "id,weight\ngem,1\n");
        Path file = Files.writeString(Path.of("wheel.yaml"), "id: extras\nwheel: {csv: wheel.csv}\n");

        try (RedisClient redis = RedisClient.create(URI.create(args[0]));
                JedisSpinLock lock = JedisSpinLock.create(redis)) {
            SpinEngine engine = SpinEngine.builder(CampaignFile.read(file), SpinRepository.inMemory(), lock)
                    .build();
            engine.grant(42, Grant.kept("welcome", 2));
            System.out.println("odds " + JsonMapper.shared().writeValueAsString(engine.odds(42)));
            System.out.println("win " + JsonMapper.shared().writeValueAsString(engine.spin(42, "ci")));

            redis.set("lucky_reward:spin:lock:42", "another node");
            try {
                engine.spin(42, "ci");
            } catch (SpinRejectedException e) {
                System.out.println("refused " + e.reason());
            }
        }
    }
}
