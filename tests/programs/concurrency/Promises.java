// An order placed through CompletableFuture.
import java.util.concurrent.*;

public class Promises {
    static int price(String item) {
        try { Thread.sleep(5); } catch (InterruptedException e) { throw new CompletionException(e); }
        if (item.equals("unicorn")) throw new IllegalArgumentException("no " + item);
        return item.length() * 10;
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> tea = CompletableFuture.supplyAsync(() -> price("tea")), cake = CompletableFuture.supplyAsync(() -> price("cake"));
        System.out.println(tea.thenCombine(cake, Integer::sum).thenApplyAsync(total -> "total " + total).get());
        System.out.println(CompletableFuture.supplyAsync(() -> price("unicorn")).handle((value, error) -> error.toString()).join());
        CompletableFuture.allOf(tea, cake).thenRun(() -> System.out.println("both ready")).join();
        System.out.println(new CompletableFuture<String>().completeOnTimeout("gave up", 10, TimeUnit.MILLISECONDS).get());
    }
}
