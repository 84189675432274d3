package dev.luckyreward.jdbi;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Stands in front of a real object, to watch or disturb its calls. */
final class Spy {
    /** One call, which the interceptor may pass on, with other arguments if it overwrites them. */
    @SuppressWarnings("ArrayRecordComponent")
    record Invocation(Object target, Method method, Object[] arguments) {
        boolean is(String name) {
            return method.getName().equals(name);
        }

        Object proceed() throws Throwable {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }

    interface Interceptor {
        Object intercept(Invocation call) throws Throwable;
    }

    private Spy() {}

    static <T> T on(Class<T> type, Object target, Interceptor interceptor) {
        return type.cast(Proxy.newProxyInstance(
                Spy.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> interceptor.intercept(new Invocation(target, method, arguments))));
    }
}
