package dev.luckyreward.example.spring;

import dev.luckyreward.ConflictException;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.SpinRejectedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.core.AuthenticationException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Gives every error the shape {@code {code, message}}. A fault's own message goes to the log, not to the player. */
@RestControllerAdvice
class ApiErrors {
    private static final Logger LOG = LoggerFactory.getLogger(ApiErrors.class);

    record Body(String code, String message) {}

    @ExceptionHandler
    ResponseEntity<Body> refusal(SpinRejectedException e) {
        return reply(HttpStatus.CONFLICT, e.reason().name(), e.getMessage());
    }

    @ExceptionHandler
    ResponseEntity<Body> conflict(ConflictException e) {
        return reply(HttpStatus.CONFLICT, "CONFLICT", e.getMessage());
    }

    @ExceptionHandler
    ResponseEntity<Body> badArgument(IllegalArgumentException e) {
        return reply(HttpStatus.BAD_REQUEST, "BAD_REQUEST", e.getMessage());
    }

    @ExceptionHandler
    ResponseEntity<Body> badNumber(MethodArgumentTypeMismatchException e) {
        return reply(
                HttpStatus.BAD_REQUEST, "BAD_REQUEST", e.getName() + " must be a whole number that is not too large");
    }

    @ExceptionHandler
    ResponseEntity<Body> notLoggedIn(AuthenticationException e) {
        return ResponseEntity.status(HttpStatus.UNAUTHORIZED)
                .header(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"spring-host\"")
                .contentType(MediaType.APPLICATION_JSON)
                .body(new Body("UNAUTHORIZED", "Log in with an account's name and password"));
    }

    @ExceptionHandler
    ResponseEntity<Body> notAllowed(AccessDeniedException e) {
        return reply(HttpStatus.FORBIDDEN, "FORBIDDEN", "This request is not allowed");
    }

    /** A client that tried again after an unknown outcome could spend a second spin, so it gets a code of its own. */
    @ExceptionHandler({LuckyRewardException.class, AuthenticationServiceException.class})
    ResponseEntity<Body> fault(RuntimeException e) {
        LOG.warn("A request ended in a fault", e);
        return e instanceof LuckyRewardException fault && fault.mayHaveWritten()
                ? reply(HttpStatus.SERVICE_UNAVAILABLE, "OUTCOME_UNKNOWN", "Read the records before trying again")
                : reply(HttpStatus.SERVICE_UNAVAILABLE, "UNAVAILABLE", "Nothing was changed, please try again");
    }

    /** Spring's own answers, such as an unknown path or a missing parameter, keep their status. */
    @ExceptionHandler
    ResponseEntity<Body> other(Exception e) {
        if (e instanceof ErrorResponse known) {
            HttpStatus status = HttpStatus.valueOf(known.getStatusCode().value());
            return reply(status, status.name(), known.getBody().getDetail());
        }
        LOG.error("A request failed", e);
        return reply(HttpStatus.INTERNAL_SERVER_ERROR, "INTERNAL_SERVER_ERROR", null);
    }

    private static ResponseEntity<Body> reply(HttpStatus status, String code, @Nullable String message) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(new Body(code, message == null ? status.getReasonPhrase() : message));
    }
}
