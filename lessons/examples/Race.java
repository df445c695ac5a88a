// count++ is a read, an add and a write. Once a thread has read count, press T
// and make the other one run next: an update is lost.
public class Race extends Thread {
    static int count;

    static void add() {
        count++;
    }

    public void run() {
        add();
    }

    public static void main(String[] args) throws InterruptedException {
        Race other = new Race();
        other.start();
        add();
        other.join();
        System.out.println(count);
    }
}
