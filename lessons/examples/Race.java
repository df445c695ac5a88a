// count++ is a read, an add and a write. Once a thread has read count, press T
// and run the other one: an update is lost.
public class Race extends Thread {
    static int count;

    public void run() {
        for (int i = 0; i < 3; i++)
            count++;
    }

    public static void main(String[] args) throws InterruptedException {
        Race first = new Race();
        Race second = new Race();
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(count);
    }
}
