// Inheritance, abstract classes, Comparable and Cloneable.
import java.text.DecimalFormat;
import java.util.*;

public class Shapes {
    static final DecimalFormat TWO_PLACES = new DecimalFormat("#,##0.00");

    abstract static class Shape implements Comparable<Shape>, Cloneable {
        private static int made;
        protected final int number = ++made;
        abstract double area();
        public int compareTo(Shape other) { return Double.compare(area(), other.area()); }
        public String toString() { return getClass().getSimpleName() + number + "=" + TWO_PLACES.format(area()); }
        protected Shape clone() throws CloneNotSupportedException { return (Shape) super.clone(); }
    }

    static class Circle extends Shape {
        double radius;
        Circle(double radius) { this.radius = radius; }
        double area() { return Math.PI * radius * radius; }
    }

    static class Triangle extends Shape {
        double a, b, degrees;
        Triangle(double a, double b, double degrees) { this.a = a; this.b = b; this.degrees = degrees; }
        double area() { return a * b * Math.sin(Math.toRadians(degrees)) / 2; }
    }

    public static void main(String[] args) throws Exception {
        Circle big = new Circle(25), copy = (Circle) big.clone();
        copy.radius = 0.5;
        Shape[] shapes = {big, new Triangle(3, 4, 90), copy, new Triangle(10, 10, 60)};
        Arrays.sort(shapes);
        System.out.println(Arrays.toString(shapes));
        System.out.println(Collections.max(Arrays.asList(shapes)).getClass());
        try {
            System.out.println(((Circle) shapes[1]).radius);
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
    }
}
