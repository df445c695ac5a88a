import java.util.*;
import java.util.stream.*;

// Stream pipelines over records.
public class Streams {
    record Sale(String city, int amount) {}

    public static void main(String[] args) {
        String[] cities = {"Lagos", "Lima", "Lyon", "Osaka", "Pune"};
        List<Sale> sales = IntStream.range(0, 10_000)
                .mapToObj(i -> new Sale(cities[i * 7 % 5], i * 7919 % 1000))
                .collect(Collectors.toList());
        long total = 0;
        for (int round = 0; round < 60; round++) {
            int least = round;
            Map<String, Integer> byCity = sales.stream()
                    .filter(sale -> sale.amount() > least)
                    .collect(Collectors.groupingBy(Sale::city, Collectors.summingInt(Sale::amount)));
            total += byCity.get("Lyon");
            total += sales.stream().map(Sale::amount).distinct().sorted().limit(100)
                    .mapToLong(amount -> amount * amount).sum();
        }
        System.out.println("total " + total);
    }
}
