// Threads and monitors: four tellers move money between the accounts of one bank.
public class Tellers {
    static class Account {
        private long balance;

        synchronized void add(long amount) {
            balance += amount;
        }

        synchronized long balance() {
            return balance;
        }
    }

    static int transfers;

    static void work(Account[] accounts, int teller) {
        for (int i = 0; i < 600_000; i++) {
            accounts[(i * 7 + teller) % accounts.length].add(-(i % 100));
            accounts[(i * 13 + teller) % accounts.length].add(i % 100);
            synchronized (Tellers.class) {
                transfers++;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Account[] accounts = new Account[50];
        for (int i = 0; i < accounts.length; i++) accounts[i] = new Account();
        Thread[] tellers = new Thread[4];
        for (int i = 0; i < tellers.length; i++) {
            int teller = i;
            tellers[i] = new Thread(() -> work(accounts, teller));
            tellers[i].start();
        }
        for (Thread teller : tellers) teller.join();
        System.out.println(transfers + " transfers, and the first account has " + accounts[0].balance());
    }
}
