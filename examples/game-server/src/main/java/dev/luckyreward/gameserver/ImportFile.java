package dev.luckyreward.gameserver;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.books.PlayerImport;
import io.javalin.http.BadRequestResponse;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Reads the players to import: a JSON array of them, or one on each line. A file with a mistake imports no one. */
final class ImportFile {
    private static final ObjectReader ROWS = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build()
            .readerFor(Row.class);

    record Row(
            @Nullable Long uid,
            @Nullable String textId,
            @Nullable Long keptSpins,
            PlayerImport.@Nullable OpenedCycle cycle,
            PlayerImport.@Nullable Allowance allowance,
            @Nullable Map<String, Long> counts) {
        Object id() {
            if ((uid == null) == (textId == null)) {
                throw new IllegalArgumentException("Give either a uid or a textId");
            }
            return uid != null ? uid : Objects.requireNonNull(textId);
        }

        PlayerImport data() {
            Map<String, Long> given = counts == null ? Map.of() : counts;
            if (given.values().stream().anyMatch(Objects::isNull)) {
                throw new IllegalArgumentException("Each of the counts must be a whole number");
            }
            return new PlayerImport(keptSpins == null ? 0 : keptSpins, cycle, allowance, given);
        }
    }

    private ImportFile() {}

    static Map<Long, PlayerImport> read(Collection<byte[]> files, LuckyReward events) {
        if (files.size() != 1) {
            throw new BadRequestResponse("Send one JSON file of players");
        }
        Map<Object, PlayerImport> byId = byId(files.iterator().next());
        Map<String, Long> uids = events.uids(byId.keySet().stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList());
        Map<Long, PlayerImport> players = new HashMap<>();
        byId.forEach((id, data) -> {
            if (players.put(id instanceof Long uid ? uid : Objects.requireNonNull(uids.get(id.toString())), data)
                    != null) {
                throw new BadRequestResponse("Player " + id + " is also in the file under another id");
            }
        });
        return players;
    }

    private static Map<Object, PlayerImport> byId(byte[] file) {
        Map<Object, PlayerImport> players = new LinkedHashMap<>();
        try (MappingIterator<Row> rows = ROWS.readValues(file)) {
            while (rows.hasNextValue()) {
                Row row = rows.nextValue();
                if (row == null || players.putIfAbsent(row.id(), row.data()) != null) {
                    throw new IllegalArgumentException("It must be a player who is not in the file yet");
                }
            }
        } catch (JacksonException | IllegalArgumentException e) {
            String problem = e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage();
            throw new BadRequestResponse("Entry " + (players.size() + 1) + " of the file: " + problem);
        }
        return players;
    }
}
