package dev.luckyreward.contract;

import dev.luckyreward.port.SpinRepository;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What every {@link SpinRepository} must do. To check an adapter, depend on the test-jar of {@code lucky-reward-core},
 * JUnit Jupiter and AssertJ, extend this class, and implement {@link #newRepository()}.
 *
 * <p>The tests drive real engines. Each plays a campaign of its own, so the store needs no cleaning between them, and
 * each ends by reconciling that campaign's books. Those tagged {@code slow} repeat a quick one at full size.
 */
@ExtendWith(Rig.OnStoreUnderTest.class)
public abstract class SpinRepositoryContract
        implements PlayCases,
                ValueCases,
                RaceCases,
                GrantCases,
                RevokeCases,
                PayoutStoreCases,
                DeliveryCases,
                TimelineCases,
                ReportCases,
                ErasureCases,
                ImportCases,
                RepairCases,
                TextIdCases,
                VersionCases,
                HistoryCases,
                WheelCases,
                BannerCases,
                PurchaseCases,
                OrderCases,
                ManyCampaignCases,
                DeletionCases,
                DormantCountCases,
                LimitCases,
                LimitAuditCases,
                UniqueCases,
                CancelCases,
                PityCases,
                PurgeCases,
                PortCases {
    /** For subclasses. */
    protected SpinRepositoryContract() {}

    /**
     * Returns a repository on the store under test, as another node would make it. All that it returns must see the
     * same data, and should share nothing else. One that is {@link AutoCloseable} is closed after the test.
     */
    protected abstract SpinRepository newRepository();
}
