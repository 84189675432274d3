package dev.luckyreward.gameserver;

/** Why the server cannot start. It keeps no cause, because a driver's exception may quote a password. */
final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StartupException(String message) {
        super(message);
    }
}
