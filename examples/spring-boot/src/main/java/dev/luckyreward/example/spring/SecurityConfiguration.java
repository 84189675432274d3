package dev.luckyreward.example.spring;

import jakarta.servlet.DispatcherType;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.AccessDeniedHandler;
import org.springframework.security.web.header.writers.StaticHeadersWriter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** HTTP Basic on every request. Its refusals go to {@link ApiErrors}, so that all errors have one shape. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {

    @Bean
    SecurityFilterChain security(
            HttpSecurity http, @Qualifier("handlerExceptionResolver") HandlerExceptionResolver errors) {
        AuthenticationEntryPoint unknown =
                (request, response, e) -> errors.resolveException(request, response, null, e);
        AccessDeniedHandler denied = (request, response, e) -> errors.resolveException(request, response, null, e);
        return http.authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/actuator/**")
                        .hasRole("METRICS")
                        .anyRequest()
                        .hasRole("PLAYER"))
                // When a reused connection dies before the reply, a browser silently sends the request again, even a
                // POST.
                // That would spend a second spin, so no connection is reused.
                .headers(headers -> headers.addHeaderWriter(new StaticHeadersWriter(HttpHeaders.CONNECTION, "close")))
                .httpBasic(basic -> basic.authenticationEntryPoint(unknown))
                .exceptionHandling(
                        handling -> handling.authenticationEntryPoint(unknown).accessDeniedHandler(denied))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // A browser resends Basic credentials unasked, and names an Origin on every POST. A game client
                // does neither, so it needs no CSRF token.
                .csrf(csrf -> csrf.ignoringRequestMatchers(request -> request.getHeader(HttpHeaders.ORIGIN) == null))
                .build();
    }
}
