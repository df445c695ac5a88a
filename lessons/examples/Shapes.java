// One call, two methods: the object decides which area() runs. Press 2 to see
// each class loaded only when it is first needed.
public class Shapes {
    public static void main(String[] args) {
        Shape[] shapes = {new Square(3), new Circle(1)};
        double total = 0;
        for (Shape shape : shapes)
            total += shape.area();
        System.out.println(total);
    }
}

interface Shape {
    double area();
}

class Square implements Shape {
    final double side;

    Square(double side) {
        this.side = side;
    }

    public double area() {
        return side * side;
    }
}

class Circle implements Shape {
    static int made = 0;
    final double radius;

    Circle(double radius) {
        this.radius = radius;
        made++;
    }

    public double area() {
        return Math.PI * radius * radius;
    }
}
