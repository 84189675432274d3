package dev.luckyreward.faults;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The programs, ports and directories that servers need. Data is deleted at exit; logs stay in target/faults. */
final class Machine {
    static final String LOOPBACK = "127.0.0.1";
    static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

    private static final Set<Integer> PORTS = ConcurrentHashMap.newKeySet();
    private static final Path SCRATCH = scratch();

    private Machine() {}

    /** Looks on the path, and where Debian keeps servers. */
    static String program(String name, String debianPackage) {
        String path = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
        return Arrays.stream(path.split(File.pathSeparator))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> missing(name, debianPackage))
                .toString();
    }

    /** The file under the last subdirectory that has it, such as that of the newest version. */
    static String underAny(String parent, String file, String debianPackage) throws IOException {
        Optional<Path> found = Optional.empty();
        if (Files.isDirectory(Path.of(parent))) {
            try (Stream<Path> children = Files.list(Path.of(parent))) {
                found = children.map(child -> child.resolve(file))
                        .filter(Files::exists)
                        .max(Comparator.naturalOrder());
            }
        }
        return found.orElseThrow(() -> missing(parent + "/*/" + file, debianPackage))
                .toString();
    }

    /** Below the ephemeral range, so that no outgoing connection takes the port of a server that is down. */
    static int freePort() throws IOException {
        IOException taken = new IOException("No free port on loopback");
        for (int attempt = 0; attempt < 100; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(12_000, 20_000);
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (PORTS.add(port)) {
                    return socket.getLocalPort();
                }
            } catch (IOException e) {
                taken.addSuppressed(e);
            }
        }
        throw taken;
    }

    static Path directory(String name) throws IOException {
        return Files.createTempDirectory(SCRATCH, name + "-");
    }

    /** A directory for a program that runs {@link #unprivileged}. */
    static Path unprivilegedDirectory(String name) throws IOException {
        Path directory = directory(name);
        if (IS_ROOT) {
            Files.setOwner(
                    directory,
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        return directory;
    }

    /** PostgreSQL and PgBouncer refuse to run as root. */
    static List<String> unprivileged(String... command) {
        List<String> line = new ArrayList<>();
        if (IS_ROOT) {
            line.addAll(List.of(
                    program("setpriv", "util-linux"), "--reuid=postgres", "--regid=postgres", "--clear-groups"));
        }
        line.addAll(List.of(command));
        return line;
    }

    private static IllegalStateException missing(String name, String debianPackage) {
        return new IllegalStateException("The fault tests need " + name + ": apt-get install " + debianPackage);
    }

    private static Path scratch() {
        try {
            Path root = Files.createTempDirectory("lucky-faults-");
            Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx--x--x"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(root)));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void cleanUp(Path root) {
        Child.killAll();
        try (Stream<Path> files = Files.walk(root)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
