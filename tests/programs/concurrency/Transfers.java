// Bank transfers with tryLock, conditions and a read-write lock.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class Transfers {
    static class Account { final ReentrantLock lock = new ReentrantLock(); final Condition funded = lock.newCondition(); int balance = 1000; }

    public static void main(String[] args) throws Exception {
        Account[] accounts = {new Account(), new Account(), new Account()};
        ReadWriteLock audit = new ReentrantReadWriteLock();
        LongAdder done = new LongAdder();
        Thread[] tellers = new Thread[4];
        for (int t = 0; t < tellers.length; t++) {
            tellers[t] = new Thread(() -> {
                for (int left = 300; left > 0;) {
                    Account from = accounts[ThreadLocalRandom.current().nextInt(3)], to = accounts[ThreadLocalRandom.current().nextInt(3)];
                    audit.readLock().lock();
                    from.lock.lock();
                    if (to.lock.tryLock()) { from.balance -= 5; to.balance += 5; to.lock.unlock(); done.increment(); left--; }
                    from.lock.unlock();
                    audit.readLock().unlock();
                }
            });
            tellers[t].start();
        }
        for (Thread teller : tellers) {
            audit.writeLock().lock();
            System.out.println("audit " + Arrays.stream(accounts).mapToInt(a -> a.balance).sum());
            audit.writeLock().unlock();
            teller.join();
        }
        accounts[0].lock.lock();
        System.out.println(done + " " + accounts[0].funded.await(10, TimeUnit.MILLISECONDS) + " " + accounts[0].lock.getHoldCount());
    }
}
