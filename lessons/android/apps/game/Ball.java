package apps.game;

class Ball {
    int x, speed;

    Ball(int x, int speed) {
        this.x = x;
        this.speed = speed;
    }

    void move() {
        x += speed;
        if (x < 0 || x > 1000)
            bounce();
    }

    void bounce() {
        speed = -speed;
    }
}
