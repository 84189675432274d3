package dev.luckyreward.port;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Keeps the uid of each text id. They belong to no campaign, and no row is ever deleted. */
public interface TextIdStore {
    /** The rows with these hashes, in any order. */
    CompletableFuture<List<Row>> find(List<String> hashes, Call call);

    /** The rows of these uids, in any order. */
    CompletableFuture<List<Row>> of(List<Long> uids, Call call);

    /** Whether there is no row at all. */
    CompletableFuture<Boolean> isEmpty(Call call);

    /**
     * In one commit, stores each row, unless another has its hash, or its uid and place. A stored row that has its hash
     * takes its text.
     *
     * @return the rows that then have these hashes
     */
    CompletableFuture<List<Row>> add(List<Row> rows, Call call);

    /** Empties the text of each row of this uid. */
    CompletableFuture<?> erase(long uid, Call call);

    /**
     * One text id.
     *
     * @param hash the SHA-256 of its text in hex, which no collation can confuse with another's
     * @param uid its player
     * @param place how many ids the player had before it
     * @param text empty once it is erased
     */
    record Row(String hash, long uid, int place, String text) {}
}
