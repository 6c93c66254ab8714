/* Stresses small structs of floats, passed and returned by value: a ray tracer of spheres. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 480, SPHERES = 24, FRAMES = 5 };

typedef struct { float x, y, z; } Vector;
typedef struct { Vector origin, direction; } Ray;
typedef struct { Vector center, color; float radius, shine; } Sphere;
typedef struct { float distance; const Sphere *sphere; } Hit;

static volatile int seed = 5;
static Sphere scene[SPHERES];

static Vector add(Vector a, Vector b) { return (Vector){ a.x + b.x, a.y + b.y, a.z + b.z }; }
static Vector subtract(Vector a, Vector b) { return (Vector){ a.x - b.x, a.y - b.y, a.z - b.z }; }
static Vector scale(Vector a, float k) { return (Vector){ a.x * k, a.y * k, a.z * k }; }
static float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vector unit(Vector a) { return scale(a, 1.0f / sqrtf(dot(a, a))); }

static Hit nearest(Ray ray) {
    Hit hit = { 1e30f, NULL };
    for (const Sphere *s = scene; s < scene + SPHERES; s++) {
        Vector to = subtract(s->center, ray.origin);
        float along = dot(to, ray.direction), gap = s->radius * s->radius - dot(to, to) + along * along;
        if (gap < 0) continue;
        float distance = along - sqrtf(gap);
        if (distance > 0.01f && distance < hit.distance) hit = (Hit){ distance, s };
    }
    return hit;
}

static Vector trace(Ray ray, int depth) {
    Hit hit = nearest(ray);
    if (!hit.sphere) return (Vector){ 0.1f, 0.2f, 0.4f + 0.3f * ray.direction.y };
    Vector point = add(ray.origin, scale(ray.direction, hit.distance));
    Vector normal = unit(subtract(point, hit.sphere->center)), light = unit((Vector){ 1, 2, -1 });
    float lit = nearest((Ray){ point, light }).sphere ? 0 : dot(normal, light);
    Vector color = scale(hit.sphere->color, 0.1f + (lit > 0 ? lit : 0));
    if (depth == 0) return color;
    Ray bounce = { point, subtract(ray.direction, scale(normal, 2 * dot(ray.direction, normal))) };
    return add(color, scale(trace(bounce, depth - 1), hit.sphere->shine));
}

int main(void) {
    uint32_t sum = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0, k = seed + frame; i < SPHERES; i++, k = (k * 73 + 19) % 251)
            scene[i] = (Sphere){ { i % 6 * 2.2f - 5.5f, i / 6 * 2.2f - 3.3f, 9 + k % 5 },
                                 { k % 3 * 0.4f, k % 5 * 0.2f, k % 7 * 0.1f }, 0.8f + k % 4 * 0.1f, 0.5f };
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                Vector through = { (x - WIDTH / 2) / (float)HEIGHT, (y - HEIGHT / 2) / (float)HEIGHT, 1 };
                Vector color = trace((Ray){ { 0, 0, 0 }, unit(through) }, 3);
                sum = sum * 31 + (int)(color.x * 99) + (int)(color.y * 99) + (int)(color.z * 99);
            }
    }
    printf("%08x\n", sum);
    return 0;
}
