// Keeps the only references to new objects in an old array, which is just what a write barrier is
// there to notice.
public class Lost {
    static class Item {
        Item next;
    }

    static Item[] shelf = new Item[40];

    public static void main(String[] args) {
        for (int i = 0; i < 20000; i++) {
            Item item = new Item();
            item.next = new Item();
            shelf[i % shelf.length] = item;
        }
        System.out.println("nothing was lost");
    }
}
