package org.apache.shardingsphere.standin;

import java.lang.reflect.Proxy;
import java.sql.DatabaseMetaData;

/** Like ShardingSphere-JDBC's metadata, it gives a real server's answers and differs only by its class's package. */
public final class StandInMetaData {
    /** A proxy of an interface that is not public is defined in that interface's package. */
    interface InThisPackage {}

    private StandInMetaData() {}

    public static DatabaseMetaData over(DatabaseMetaData real) {
        return (DatabaseMetaData) Proxy.newProxyInstance(
                StandInMetaData.class.getClassLoader(),
                new Class<?>[] {DatabaseMetaData.class, InThisPackage.class},
                (proxy, method, arguments) ->
                        method.getName().equals("unwrap") ? proxy : method.invoke(real, arguments));
    }
}
