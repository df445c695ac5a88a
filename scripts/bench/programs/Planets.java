// Double arithmetic on fields: five bodies under gravity.
public class Planets {
    double x, y, z, vx, vy, vz, mass;

    Planets(int n) {
        x = n;
        z = n * 0.1;
        vy = n == 0 ? 0 : 1 / Math.sqrt(n);
        mass = n == 0 ? 1 : 1e-5 * n;
    }

    void attract(Planets other, double time) {
        double dx = x - other.x, dy = y - other.y, dz = z - other.z;
        double squared = dx * dx + dy * dy + dz * dz;
        double pull = time / (squared * Math.sqrt(squared));
        vx -= dx * other.mass * pull;
        vy -= dy * other.mass * pull;
        vz -= dz * other.mass * pull;
        other.vx += dx * mass * pull;
        other.vy += dy * mass * pull;
        other.vz += dz * mass * pull;
    }

    public static void main(String[] args) {
        Planets[] bodies = new Planets[5];
        for (int i = 0; i < bodies.length; i++) bodies[i] = new Planets(i);
        for (int step = 0; step < 300_000; step++) {
            for (int i = 0; i < bodies.length; i++)
                for (int j = i + 1; j < bodies.length; j++) bodies[i].attract(bodies[j], 0.001);
            for (Planets body : bodies) {
                body.x += 0.001 * body.vx;
                body.y += 0.001 * body.vy;
                body.z += 0.001 * body.vz;
            }
        }
        System.out.println((long) (bodies[3].x * 1e9));
    }
}
