// Physics with Math, printed at full precision.
public class Projectile {
    public static void main(String[] args) {
        for (int degrees = 15; degrees <= 75; degrees += 15) {
            double angle = Math.toRadians(degrees), vx = 30 * Math.cos(angle), vy = 30 * Math.sin(angle);
            double time = 2 * vy / 9.81;
            System.out.println(degrees + "\t" + vx * time + "\t" + Math.toDegrees(Math.atan2(vy, vx)) + "\t" + Math.hypot(vx, vy));
            System.out.println("\t" + Math.acos(vx / 30) + " " + Math.tan(angle) + " " + Math.round(time * 100) / 100.0);
        }
        System.out.println(Math.exp(-0.3) + " " + Math.log(7) + " " + Math.log10(2000) + " " + Math.cbrt(27) + " " + Math.sqrt(-1));
        System.out.println(Math.floor(-2.5) + " " + Math.ceil(-0.2) + " " + Math.rint(2.5) + " " + Math.floorMod(-7, 3) + " " + (float) Math.E);
    }
}
