// Replays a take in a level of two boxes, that of tests/cases/corner-90.ron, and prints the eye on each frame.
//
//     replay PROFILE.ron TAKE.csv      The take has the columns t,x,y,z,facing,yaw,pitch, and 60 rows a second.

#include <math.h>
#include <stdio.h>

#include "boomlab.h"

typedef struct { BoomlabVec3 low, high; uint32_t layer; } Box;

static const Box LEVEL[] = {
    {{-20, -1, -20}, {20, 0, 20}, BOOMLAB_LAYER_OCCLUDER},
    {{-1, 0, 1.2f}, {7, 6, 9.2f}, BOOMLAB_LAYER_OCCLUDER},
};

static int is_seen(const BoomlabQuery *query, uint64_t object) {
    for (uint32_t i = 0; i < query->excluded_count; i++)
        if (query->excluded[i] == object) return 0;
    return (query->layers & LEVEL[object].layer) != 0;
}

// The gap between a box and the query's centre after `travel` metres, and the way out of the box.
static float gap(const Box *box, const BoomlabQuery *query, float travel, BoomlabVec3 *away) {
    BoomlabVec3 from = query->origin, way = query->direction;
    float x = from.x + way.x * travel, y = from.y + way.y * travel, z = from.z + way.z * travel;
    x -= fminf(fmaxf(x, box->low.x), box->high.x);
    y -= fminf(fmaxf(y, box->low.y), box->high.y);
    z -= fminf(fmaxf(z, box->low.z), box->high.z);
    float length = sqrtf(x * x + y * y + z * z);
    if (length > 0) *away = (BoomlabVec3){x / length, y / length, z / length};
    return length;
}

// Keeps the nearest of the answers that are offered.
static int32_t offer(BoomlabHit *hit, int32_t found, float distance, BoomlabVec3 normal, uint64_t object) {
    if (!found || distance < hit->distance) hit->distance = distance, hit->normal = normal, hit->object = object;
    return 1;
}

static int32_t nearest(void *context, const BoomlabQuery *query, BoomlabHit *hit) {
    (void)context;
    int32_t found = 0;
    for (uint64_t object = 0; object < sizeof LEVEL / sizeof *LEVEL; object++) {
        BoomlabVec3 away = {0, 1, 0};
        float distance = gap(&LEVEL[object], query, 0, &away);
        if (is_seen(query, object) && distance < query->radius) found = offer(hit, found, distance, away, object);
    }
    return found;
}

// Steps to where the nearest face's plane would be touched, until the sphere does touch or is moving away.
static int32_t sweep(void *context, const BoomlabQuery *query, BoomlabHit *hit) {
    (void)context;
    int32_t found = 0;
    for (uint64_t object = 0; object < sizeof LEVEL / sizeof *LEVEL; object++) {
        BoomlabVec3 away = {0, 1, 0}, way = query->direction;
        float travel = 0, clear = gap(&LEVEL[object], query, 0, &away) - query->radius;
        if (!is_seen(query, object) || clear <= 0) continue;
        do {
            float closing = -(away.x * way.x + away.y * way.y + away.z * way.z);
            travel = closing > 0 ? travel + clear / closing : INFINITY;
            if (travel <= query->length) clear = gap(&LEVEL[object], query, travel, &away) - query->radius;
        } while (travel <= query->length && clear > 1e-5f);
        if (travel <= query->length) found = offer(hit, found, travel, away, object);
    }
    return found;
}

static int fail(const char *cause) {
    fprintf(stderr, "error: %s\n", cause);
    return 2;
}

int main(int count, char **arguments) {
    static char profile[1 << 20];
    char line[256];
    FILE *file = count == 3 ? fopen(arguments[1], "rb") : NULL, *take = file ? fopen(arguments[2], "r") : NULL;
    if (!take || !fread(profile, 1, sizeof profile - 1, file)) return fail("usage: replay PROFILE.ron TAKE.csv");

    BoomlabCamera *camera;
    if (boomlab_camera_new(profile, &camera) != BOOMLAB_OK) return fail(boomlab_last_error());
    BoomlabWorld world = {.size = sizeof world, .sweep = sweep, .nearest = nearest};
    BoomlabInput input = {.size = sizeof input, .flags = BOOMLAB_INPUT_HAS_FACING};
    BoomlabFrame frame = {.size = sizeof frame};
    puts("camera_x,camera_y,camera_z,d,fov");
    while (fgets(line, sizeof line, take)) {
        BoomlabVec3 *feet = &input.feet;
        if (sscanf(line, "%*f,%f,%f,%f,%f,%f,%f", &feet->x, &feet->y, &feet->z, &input.facing, &input.yaw, &input.pitch) != 6) continue;
        if (boomlab_camera_update(camera, &world, &input, 1.0f / 60, &frame) != BOOMLAB_OK) return fail(boomlab_last_error());
        printf("%f,%f,%f,%f,%f\n", frame.eye.x, frame.eye.y, frame.eye.z, frame.distance, frame.fov);
    }
    boomlab_camera_free(camera);
    fclose(file);
    fclose(take);
    return 0;
}
