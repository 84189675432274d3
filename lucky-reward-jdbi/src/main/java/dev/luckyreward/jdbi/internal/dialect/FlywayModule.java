package dev.luckyreward.jdbi.internal.dialect;

/**
 * What Flyway needs to migrate one kind of database.
 *
 * @param artifacts the dependencies that a host must add
 * @param className a class that is there only with them
 */
public record FlywayModule(String artifacts, String className) {
    public boolean isOnClassPath() {
        return FlywayModule.class.getClassLoader().getResource(className.replace('.', '/') + ".class") != null;
    }
}
