/* Boomlab's camera. Generated from the crate boomlab-c; do not edit. */

#ifndef BOOMLAB_H
#define BOOMLAB_H

#include <stdint.h>

// Walls and floors.
#define BOOMLAB_LAYER_OCCLUDER 1

// Invisible occluders.
#define BOOMLAB_LAYER_BLOCKER 2

// Pillars, crates and cars.
#define BOOMLAB_LAYER_SOLID 4

// People and poles.
#define BOOMLAB_LAYER_SLIM 8

// The character was teleported: restart in place.
#define BOOMLAB_INPUT_CUT 1

// Look over the other shoulder.
#define BOOMLAB_INPUT_OTHER_SIDE 2

// `facing` is given. Without it, recentring goes by the way that the character moves.
#define BOOMLAB_INPUT_HAS_FACING 4

// At the wanted distance.
#define BOOMLAB_STATE_FREE 0

// Shrinking for an obstacle.
#define BOOMLAB_STATE_PULLING_IN 1

// An obstacle holds the boom short of the wanted distance.
#define BOOMLAB_STATE_BLOCKED 2

// There is room, but the return has to wait.
#define BOOMLAB_STATE_HOLDING 3

// Growing back.
#define BOOMLAB_STATE_RETURNING 4

// The most objects that are faded at once.
#define BOOMLAB_MOST_FADES 8

// One camera and its profile. Use it from one thread at a time, and never from inside its own callbacks.
typedef struct BoomlabCamera BoomlabCamera;

// `BOOMLAB_OK`, or what went wrong. Later versions may add codes.
typedef int32_t BoomlabStatus;

// Metres; right-handed, with Y up.
typedef struct BoomlabVec3 {
  float x;
  float y;
  float z;
} BoomlabVec3;

// A question to the game. Leave out the character, and everything that the last five fields turn down.
typedef struct BoomlabQuery {
  // This struct's size in bytes.
  uint32_t size;
  // Where a sweep's centre starts, or the point that is asked about.
  struct BoomlabVec3 origin;
  // A sweep's unit direction.
  struct BoomlabVec3 direction;
  // How far a sweep's centre moves.
  float length;
  // A sweep's radius, which is zero for a ray; or how far from the point to look.
  float radius;
  // The `BOOMLAB_LAYER_` bits of the objects to see.
  uint32_t layers;
  // How many objects `excluded` holds; at most eight.
  uint32_t excluded_count;
  // How many tags `ignored_tags` holds.
  uint32_t ignored_tag_count;
  // Objects to leave out.
  const uint64_t *excluded;
  // Leave out objects with one of these tags.
  const char *const *ignored_tags;
} BoomlabQuery;

// The answer to a query. It comes zeroed but for its size.
typedef struct BoomlabHit {
  // This struct's size in bytes.
  uint32_t size;
  // How far a sweep's centre moved; or the distance to the surface, which is zero or less inside.
  float distance;
  // The game's own number for the object. It stays the same from frame to frame.
  uint64_t object;
  // The unit vector away from the surface.
  struct BoomlabVec3 normal;
  // Leave it zero.
  uint32_t reserved;
} BoomlabHit;

// An object in motion. It comes zeroed but for its size.
typedef struct BoomlabMover {
  // This struct's size in bytes.
  uint32_t size;
  // The velocity of `centre`, in m/s.
  struct BoomlabVec3 velocity;
  // The game's own number for the object, as in a hit.
  uint64_t object;
  // The point that it spins about.
  struct BoomlabVec3 centre;
  // The axis of its spin, as long as its speed in degrees a second.
  struct BoomlabVec3 spin;
} BoomlabMover;

// The game's collision world. Each callback fills its last argument and returns 1, or returns 0 for nothing.
typedef struct BoomlabWorld {
  // Set it to this struct's size in bytes.
  uint32_t size;
  // Passed to every callback.
  void *context;
  // The first contact of a moving sphere. What it overlaps at the start is left out.
  int32_t (*sweep)(void *context, const struct BoomlabQuery *query, struct BoomlabHit *hit);
  // The nearest surface within `radius` of `origin`.
  int32_t (*nearest)(void *context, const struct BoomlabQuery *query, struct BoomlabHit *hit);
  // Optional. The moving objects within `radius` of `origin`: `index` counts up from 0 until it returns 0.
  int32_t (*mover)(void *context, const struct BoomlabQuery *query, uint32_t index, struct BoomlabMover *mover);
} BoomlabWorld;

// What the player did this frame. Angles are in degrees. A number that is not finite is replaced by the last
// frame's.
typedef struct BoomlabInput {
  // Set it to this struct's size in bytes.
  uint32_t size;
  // `BOOMLAB_INPUT_` bits.
  uint32_t flags;
  // The character's feet.
  struct BoomlabVec3 feet;
  // 0 puts the camera on +Z, and 90 on +X.
  float yaw;
  // Positive raises the camera. It is not wrapped, so pass -10 and not 350.
  float pitch;
  // Metres asked for since the last update, positive outward.
  float zoom;
  // The yaw that is right behind the character.
  float facing;
  // The character's height over its standing height; zero is standing.
  float stance;
  // A mode's name, in UTF-8. Null is the base, and so is a name that the profile lacks.
  const char *mode;
} BoomlabInput;

// Where the camera is after an update. Angles are in degrees.
typedef struct BoomlabFrame {
  // Set it to this struct's size in bytes.
  uint32_t size;
  // One of `BOOMLAB_STATE_`. Later versions may add more.
  uint32_t state;
  // Where to put the camera.
  struct BoomlabVec3 eye;
  // What it looks at.
  struct BoomlabVec3 pivot;
  // The unit vector that it looks along.
  struct BoomlabVec3 forward;
  // The unit vector towards the top of the screen.
  struct BoomlabVec3 up;
  // The view's yaw, with any recentring. Move the character by this one.
  float yaw;
  // The view's pitch, with any limit, recentring and rise.
  float pitch;
  // The boom's length.
  float distance;
  // The longest boom that no occluder blocks.
  float safe_distance;
  // The length that the player chose.
  float wanted_distance;
  // The vertical field of view to draw with.
  float fov;
  // The near plane to draw with.
  float near_plane;
  // How to draw the character, from 0 (not at all) to 1.
  float character_opacity;
  // 1 if `limited_by` names an object.
  uint32_t is_limited;
  // How many objects are faded.
  uint32_t fade_count;
  // The object that put the boom in its state.
  uint64_t limited_by;
  // The objects to draw see-through.
  uint64_t faded[BOOMLAB_MOST_FADES];
  // The opacity of each object in `faded`.
  float opacities[BOOMLAB_MOST_FADES];
} BoomlabFrame;

// It worked.
#define BOOMLAB_OK 0

// A pointer or a required callback is null, a `size` is too small, or text is not UTF-8.
#define BOOMLAB_BAD_ARGUMENT 1

// The text is no valid profile.
#define BOOMLAB_BAD_PROFILE 2

// A callback gave a number that is not finite. That answer was left out, and the frame is filled all the same.
#define BOOMLAB_BAD_ANSWER 3

// A fault in Boomlab. The camera's next update is a cut.
#define BOOMLAB_INTERNAL 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a camera from the text of an exported profile. On failure `*camera` is null.
//
// # Safety
//
// `profile_ron` ends in a zero. Here and below, a null pointer is an error and no crash.
BoomlabStatus boomlab_camera_new(const char *profile_ron, struct BoomlabCamera **camera);

// Frees a camera. Null is allowed.
//
// # Safety
//
// `camera` came from `boomlab_camera_new`, and is not used again.
void boomlab_camera_free(struct BoomlabCamera *camera);

// Changes the profile of a running camera. If the text is refused, the last good profile stays.
//
// # Safety
//
// `camera` is live, and `profile_ron` ends in a zero.
BoomlabStatus boomlab_camera_set_profile(struct BoomlabCamera *camera, const char *profile_ron);

// Sets the wanted distance outright, in metres, as when a saved game is loaded.
//
// # Safety
//
// `camera` is live.
BoomlabStatus boomlab_camera_set_wanted_distance(struct BoomlabCamera *camera, float metres);

// Moves the camera on by `dt` seconds, and fills `frame`. Call it once a frame, after the character has moved. It
// allocates nothing unless it fails.
//
// # Safety
//
// `camera` is live, each struct is as long as its `size` says, and no callback throws or jumps out.
BoomlabStatus boomlab_camera_update(struct BoomlabCamera *camera,
                                    const struct BoomlabWorld *world,
                                    const struct BoomlabInput *input,
                                    float dt,
                                    struct BoomlabFrame *frame);

// The cause of this thread's last failure, in UTF-8. It is never null, and lasts until the thread's next failure.
const char *boomlab_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BOOMLAB_H */
