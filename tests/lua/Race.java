public class Race implements Runnable {
    static int count;

    public void run() {
        count++;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = new Thread(new Race()), second = new Thread(new Race());
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(count);
    }
}
