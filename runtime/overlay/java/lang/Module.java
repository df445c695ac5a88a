package java.lang;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import jdk.internal.twinvm.files.FileStore;

/** There are two modules. The library's exports its API and opens nothing. */
public final class Module {
    static final Module BASE = new Module("java.base");
    static final Module UNNAMED = new Module(null);

    private final String name;

    private Module(String name) {
        this.name = name;
    }

    public boolean isNamed() {
        return name != null;
    }

    public String getName() {
        return name;
    }

    public ClassLoader getClassLoader() {
        return isNamed() ? null : ClassLoader.getSystemClassLoader();
    }

    public boolean canRead(Module other) {
        return this == Objects.requireNonNull(other) || !isNamed();
    }

    public boolean isExported(String packageName) {
        return !isNamed() || packageName.startsWith("java.") || packageName.startsWith("javax.");
    }

    public boolean isExported(String packageName, Module other) {
        return this == other || isExported(packageName);
    }

    public boolean isOpen(String packageName) {
        return !isNamed();
    }

    public boolean isOpen(String packageName, Module other) {
        return this == other || isOpen(packageName);
    }

    public boolean canUse(Class<?> service) {
        return true;
    }

    public InputStream getResourceAsStream(String resource) throws IOException {
        return isNamed() ? FileStore.openResource(resource)
                         : getClassLoader().getResourceAsStream(resource);
    }

    @Override
    public String toString() {
        return isNamed() ? "module " + name : "unnamed module @" + Integer.toHexString(hashCode());
    }
}
