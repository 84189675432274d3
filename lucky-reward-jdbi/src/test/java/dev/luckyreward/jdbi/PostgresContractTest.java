package dev.luckyreward.jdbi;

class PostgresContractTest extends JdbiRepositoryContract {
    PostgresContractTest() {
        super(TestDatabase.POSTGRESQL);
    }
}
