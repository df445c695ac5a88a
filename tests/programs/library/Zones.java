// Named time zones, the old date classes, and UUIDs.
import java.text.SimpleDateFormat;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;

public class Zones {
    public static void main(String[] args) throws Exception {
        ZonedDateTime leaves = ZonedDateTime.of(2021, 3, 13, 22, 30, 0, 0, ZoneId.of("America/New_York"));
        System.out.println(leaves.plusHours(6) + " " + leaves.withZoneSameInstant(ZoneId.of("Asia/Kolkata")));
        System.out.println(leaves.format(DateTimeFormatter.ofPattern("h:mm a z, zzzz")));
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Oslo"));
        Date date = new SimpleDateFormat("yyyy-MM-dd HH:mm").parse("2020-07-01 12:00");
        System.out.println(date + " " + date.toInstant() + String.format(" %tc", date));
        System.out.println(Duration.between(Instant.now(), Instant.now().plusSeconds(90)).toMinutes() + " " + (Year.now().getValue() > 1969));
        UUID id = UUID.randomUUID();
        System.out.println(id.version() + " " + UUID.fromString(id.toString()).equals(id) + " " + id.equals(UUID.randomUUID()));
        System.out.println(UUID.nameUUIDFromBytes(new byte[] {1}) + " " + java.util.random.RandomGeneratorFactory.of("L64X128MixRandom").create(1).nextInt());
        for (String name : List.of("MD5", "SHA-1", "sha-256", "SHA-512"))
            System.out.println(HexFormat.of().formatHex(java.security.MessageDigest.getInstance(name).digest("abc".getBytes())));
        java.util.zip.CRC32 sum = new java.util.zip.CRC32();
        sum.update("abc".getBytes());
        sum.update('d');
        System.out.println(sum.getValue());
    }
}
