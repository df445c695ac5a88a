import java.util.Random;

// Keeps as many objects as it is told to: a long list, whose nodes also point to each other at
// random, which is the worst case for the caches.
public class Crowd {
    Crowd next, friend;

    public static void main(String[] args) {
        Crowd[] all = new Crowd[Integer.parseInt(args[0])];
        for (int i = 0; i < all.length; i++)
            all[i] = new Crowd();
        Random random = new Random(1);
        for (int i = 1; i < all.length; i++) {
            all[i - 1].next = all[i];
            all[i].friend = all[random.nextInt(i)];
        }
        Crowd first = all[0];
        all = null;
        System.gc();
        System.out.println(first.next != null);
    }
}
