// The sun's shadows, and the shade in corners. The sizes of the maps are those of `light.rs`.

#ifdef SUN
// A sampler is of low precision unless it says otherwise, and that is too coarse for a depth.
uniform highp sampler2D sun_depth;
uniform sampler2D figure_mask;
// The character's place in the sun's map, and how many times finer its own mask is. That is 0 on the character.
uniform vec4 figure;
varying vec3 sunward;

// From 0, in shadow, to 1. `slope` is the cosine of the angle to the sun.
float sunlight(float slope) {
    const float SIZE = 1024.0;
    float depth = sunward.z - 0.00012 - 0.00026 * min(sqrt(1.0 - slope * slope) / max(slope, 0.1), 6.0);
    vec2 texel = sunward.xy * SIZE - 0.5;
    vec2 corner = (floor(texel) + 0.5) / SIZE;
    vec2 share = fract(texel);
    vec4 lit = step(depth, vec4(
        texture2D(sun_depth, corner).r, texture2D(sun_depth, corner + vec2(1.0, 0.0) / SIZE).r,
        texture2D(sun_depth, corner + vec2(0.0, 1.0) / SIZE).r, texture2D(sun_depth, corner + 1.0 / SIZE).r));
    float light = mix(mix(lit.x, lit.y, share.x), mix(lit.z, lit.w, share.x), share.y);
    float behind = step(figure.z, sunward.z) * step(0.5, figure.w);
    light *= 1.0 - behind * texture2D(figure_mask, 0.5 + (sunward.xy - figure.xy) * figure.w).r;
    vec2 from_middle = abs(sunward.xy - 0.5);
    return mix(light, 1.0, smoothstep(0.42, 0.5, max(from_middle.x, from_middle.y)));
}
#endif

#ifdef CORNERS
uniform highp sampler2D view_depth;
// The view's right and up, as long as half the screen at a depth of 1, and its forward. The fourth numbers are the
// near plane, and how far the shade reaches.
uniform vec4 across;
uniform vec4 upward;
uniform vec4 ahead;

// How much the surface that is seen at `screen`, from -1 to 1, stands over `point`.
float stands_over(vec2 screen, vec3 point, vec3 n) {
    const vec2 SIZE = vec2(512.0, 288.0);
    vec2 texel = (floor(clamp(0.5 + 0.5 * screen, 0.0, 0.9999) * SIZE) + 0.5) / SIZE;
    float depth = across.w / (1.0 - texture2D(view_depth, texel).r);
    vec3 way = (ahead.xyz + across.xyz * (2.0 * texel.x - 1.0) + upward.xyz * (2.0 * texel.y - 1.0)) * min(depth, 1e4) - point;
    float squared = dot(way, way) + 0.002;
    return max(dot(way, n) * inversesqrt(squared) - 0.15, 0.0) * max(1.0 - squared / (6.0 * upward.w * upward.w), 0.0);
}

// From 0, in the open, towards 1 deep in a corner.
float cornered(vec3 point, vec3 n) {
    vec2 half_screen = vec2(dot(across.xyz, across.xyz), dot(upward.xyz, upward.xyz));
    float depth = dot(point, ahead.xyz);
    vec2 screen = vec2(dot(point, across.xyz), dot(point, upward.xyz)) / (half_screen * depth);
    vec2 r = min(upward.w / depth, 0.16) * inversesqrt(half_screen);
    float sum = stands_over(screen + r * vec2(0.97, 0.26), point, n) + stands_over(screen + r * vec2(-0.21, 0.77), point, n)
        + stands_over(screen + r * vec2(-0.87, -0.23), point, n) + stands_over(screen + r * vec2(0.18, -0.68), point, n)
        + stands_over(screen + r * vec2(0.25, 0.43), point, n) + stands_over(screen + r * vec2(-0.35, 0.2), point, n)
        + stands_over(screen + r * vec2(-0.15, -0.26), point, n) + stands_over(screen + r * vec2(0.17, -0.1), point, n);
    return min(sum / 2.6, 1.0);
}
#endif
