package java.security;

import java.util.Locale;
import jdk.internal.twinvm.Classes;
import jdk.internal.twinvm.Patch;
import jdk.internal.twinvm.Replace;
import jdk.internal.twinvm.Vm;

/** Serialisation and UUIDs need the common digests. They work here without any provider. */
@Patch
final class MessageDigestPatch {
    @Replace
    static MessageDigest getInstance(String algorithm) throws ReflectiveOperationException {
        Class<?> engine = Classes.load("sun/security/provider/" + engineName(algorithm));
        return new PlainDigest(algorithm, (MessageDigestSpi) engine.getConstructor().newInstance());
    }

    private static String engineName(String algorithm) {
        String name = algorithm.toUpperCase(Locale.ROOT).replace("-", "");
        return switch (name) {
            case "MD5" -> "MD5";
            case "SHA", "SHA1" -> "SHA";
            case "SHA224", "SHA256" -> "SHA2$" + name;
            case "SHA384", "SHA512" -> "SHA5$" + name;
            default -> throw Vm.unsupported("the digest " + algorithm);
        };
    }
}
