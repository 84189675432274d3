package dev.luckyreward.campaign;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The prizes of a wheel or a chest. */
public final class PrizeTable {
    private final List<Prize> prizes;
    private final Map<String, Prize> byId = new HashMap<>();

    PrizeTable(List<Prize> prizes) {
        this.prizes = prizes;
        prizes.forEach(prize -> byId.put(prize.id(), prize));
    }

    /** The prizes, in the order given. */
    public List<Prize> prizes() {
        return prizes;
    }

    /**
     * The prize with this id.
     *
     * @throws IllegalArgumentException if the table has none
     */
    public Prize prize(String prizeId) {
        Prize prize = byId.get(prizeId);
        if (prize == null) {
            throw new IllegalArgumentException("No prize '" + prizeId + "' in this table");
        }
        return prize;
    }
}
