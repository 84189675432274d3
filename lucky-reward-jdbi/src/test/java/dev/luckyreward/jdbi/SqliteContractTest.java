package dev.luckyreward.jdbi;

class SqliteContractTest extends JdbiRepositoryContract {
    SqliteContractTest() {
        super(TestDatabase.SQLITE);
    }
}
