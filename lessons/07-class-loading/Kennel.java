class Rules {
    static final int MOST_DOGS = 8;

    static { System.out.println("Rules is ready"); }
}

class Animal {
    static int legs = 4;
}

class Dog extends Animal {
    static int licence = Kennel.nextLicence++;
}

class Cat extends Animal {}

public class Kennel {
    static int nextLicence;

    static void demo(boolean wantsCat) {
        int most = Rules.MOST_DOGS;
        Dog[] dogs = new Dog[most];
        dogs[0] = new Dog();
        dogs[1] = new Dog();
        dogs[2] = new Dog();
        if (wantsCat) new Cat();
        System.out.println(nextLicence);
    }

    public static void main(String[] args) {
        nextLicence = Integer.parseInt(args[0]);
        demo(false);
    }
}
