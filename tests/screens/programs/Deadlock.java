public class Deadlock extends Thread {
    static class Fork {}

    final Fork first, second;

    Deadlock(String name, Fork first, Fork second) {
        super(name);
        this.first = first;
        this.second = second;
    }

    public void run() {
        synchronized (first) {
            try {
                sleep(10);
            } catch (InterruptedException e) {
                return;
            }
            synchronized (second) {
                System.out.println("ate");
            }
        }
    }

    public static void main(String[] args) {
        Fork left = new Fork(), right = new Fork();
        new Deadlock("plato", left, right).start();
        new Deadlock("hume", right, left).start();
    }
}
