public class Counter implements Runnable {
    static int count;

    static void add() {
        count++;
    }

    public void run() {
        add();
    }

    public static void main(String[] args) throws InterruptedException {
        count = Integer.parseInt(args[0]);
        Thread ann = new Thread(new Counter(), "Ann");
        Thread bob = new Thread(new Counter(), "Bob");
        ann.start();
        bob.start();
        ann.join();
        bob.join();
        System.out.println(count);
    }
}
