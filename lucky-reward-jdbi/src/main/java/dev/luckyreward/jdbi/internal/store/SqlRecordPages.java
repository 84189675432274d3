package dev.luckyreward.jdbi.internal.store;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.jdbi.internal.dialect.BulkStatement;
import dev.luckyreward.jdbi.internal.dialect.RecordPage;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import org.jdbi.v3.core.mapper.RowMapper;

/**
 * Reads many players' pages of records together.
 *
 * <p>Where a query cannot cheaply limit each page, it asks for ranges instead. A player's sequence numbers have no gaps,
 * so a page of 10 lies in the last 10 numbers, unless ledger entries took some of them. The pages that come out short
 * share another query of wider ranges, and the few that are still short after that are finished one by one.
 */
final class SqlRecordPages {
    private static final String SELECT = "SELECT " + RecordRow.TABLE.allColumns() + " FROM lucky_reward_spin_record";
    private static final String ONE_PAGE =
            SELECT + " WHERE campaign_no = ? AND uid = ? AND seq < ? ORDER BY seq DESC LIMIT ?";

    /** For each shared query, how many numbers a range spans for each record that its page lacks. */
    private static final List<Integer> WIDTHS = List.of(1, 4, 16);

    /** The rest of a page: it lacks so many records, and has all from {@code end} up. */
    private record Remainder(RecordPage page, long end, int lacking) {
        long start(int width) {
            return end - (long) lacking * width;
        }
    }

    private final Session session;
    private final RowMapper<InCampaign<SpinRecord>> reader;
    private final Map<InCampaign<Long>, NavigableMap<Long, SpinRecord>> found = new HashMap<>();

    private SqlRecordPages(Session session, List<RecordPage> pages) {
        this.session = session;
        this.reader = InCampaign.reader(pages.stream().map(RecordPage::player).toList(), RecordRow::read);
    }

    static Function<RecordPage, List<SpinRecord>> read(Session session, List<RecordPage> pages) {
        SqlRecordPages reading = new SqlRecordPages(session, pages);
        if (pages.size() == 1) {
            RecordPage page = pages.get(0);
            reading.readAlone(page.player(), page.before(), page.limit());
        } else {
            session.dialect()
                    .selectPages()
                    .ifPresentOrElse(query -> reading.collect(pages, query), () -> reading.readByRanges(pages));
        }
        return reading::newest;
    }

    private List<SpinRecord> newest(RecordPage page) {
        Iterator<SpinRecord> older = foundFor(page).descendingMap().values().iterator();
        List<SpinRecord> records = new ArrayList<>();
        while (records.size() < page.limit() && older.hasNext()) {
            records.add(older.next());
        }
        return Collections.unmodifiableList(records);
    }

    private void readByRanges(List<RecordPage> pages) {
        List<InCampaign<Long>> players = pages.stream().map(RecordPage::player).toList();
        Map<InCampaign<Long>, Long> newest = new HashMap<>();
        session.select(
                        players,
                        some -> session.dialect().selectRows(PlayerRow.TABLE, "campaign_no,uid,seq", some, ""),
                        InCampaign.reader(players, (row, context) -> Map.entry(row.getLong("uid"), row.getLong("seq"))))
                .forEach(row ->
                        newest.put(row.with(row.value().getKey()), row.value().getValue()));
        List<Remainder> remainders = pages.stream()
                .map(page -> new Remainder(
                        page, Math.min(page.before(), newest.getOrDefault(page.player(), 0L) + 1), page.limit()))
                .toList();
        for (int width : WIDTHS) {
            remainders = remainders.size() > 1 ? readRanges(remainders, width) : remainders;
        }
        remainders.forEach(remainder -> readAlone(remainder.page.player(), remainder.end, remainder.lacking));
    }

    /** Returns what is still to be read. */
    private List<Remainder> readRanges(List<Remainder> remainders, int width) {
        collect(remainders, some -> selectRanges(some, width));
        List<Remainder> unfinished = new ArrayList<>();
        for (Remainder remainder : remainders) {
            long start = remainder.start(width);
            if (start > 1) {
                int lacking = remainder.page.limit()
                        - foundFor(remainder.page).tailMap(start, true).size();
                if (lacking > 0) {
                    unfinished.add(new Remainder(remainder.page, start, lacking));
                }
            }
        }
        return unfinished;
    }

    private BulkStatement selectRanges(List<Remainder> remainders, int width) {
        StringJoiner text = new StringJoiner(" OR ", SELECT + session.dialect().byIndex("PRIMARY") + " WHERE ", "");
        List<Object> values = new ArrayList<>();
        for (Remainder remainder : BulkStatement.padded(remainders)) {
            // The server tests each row against every range, and the uid rules most of them out.
            text.add("uid=? AND campaign_no=? AND seq BETWEEN ? AND ?");
            InCampaign<Long> player = remainder.page.player();
            values.addAll(List.of(
                    player.value(), InCampaign.number(player.campaignId()), remainder.start(width), remainder.end - 1));
        }
        return new BulkStatement(text.toString(), values);
    }

    private void readAlone(InCampaign<Long> player, long before, long limit) {
        collect(
                List.of(player),
                one -> new BulkStatement(
                        ONE_PAGE, List.of(InCampaign.number(player.campaignId()), player.value(), before, limit)));
    }

    private <K> void collect(List<K> keys, Function<List<K>, BulkStatement> query) {
        int most = session.dialect().rowsPerStatement(keys.size());
        session.select(BulkStatement.split(keys, most, query), reader)
                .forEach(record -> found.computeIfAbsent(
                                record.with(record.value().uid()), player -> new TreeMap<>())
                        .put(record.value().sequence(), record.value()));
    }

    private NavigableMap<Long, SpinRecord> foundFor(RecordPage page) {
        return found.getOrDefault(page.player(), Collections.emptyNavigableMap())
                .headMap(page.before(), false);
    }
}
