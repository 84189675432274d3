package dev.luckyreward.jdbi;

class MySqlContractTest extends JdbiRepositoryContract {
    MySqlContractTest() {
        super(TestDatabase.MYSQL);
    }
}
