uniform vec4 colour;
// Where the eye is on the grid, and the pattern's number.
uniform vec4 grid;
// The character's feet from the eye, and the radius of its shadow.
uniform vec4 shadow;
// The fog's colour, and its density.
uniform vec4 fog;
// The angle of one pixel, and the height of the cut from the eye.
uniform vec4 lens;
// Where this object meets the boom, from the eye, and the radius that is marked round that.
uniform vec4 mark;

varying vec3 offset;
varying vec3 facing;

// 1 on lines `width` wide at whole values of x, fading to their average where `blur` would make them shimmer.
vec2 lines(vec2 x, float width, vec2 blur) {
    vec2 near = abs(fract(x + 0.5) - 0.5);
    vec2 drawn = max(vec2(width), blur);
    vec2 line = clamp((0.5 * drawn - near) / blur + 0.5, 0.0, 1.0) * width / drawn;
    return mix(line, vec2(width), clamp(blur * 2.5 - 0.4, 0.0, 1.0));
}

void main() {
#ifdef CUT
    if (offset.y > lens.y) discard;
#endif
    float far = length(offset);
    vec3 sight = offset / far;
    vec3 n = normalize(facing);
    float slant = dot(n, sight);
    n *= slant > 0.0 ? -1.0 : 1.0;

    // How far one pixel reaches along each axis of the surface.
    vec3 reach = far * lens.x * (0.8 + abs(sight + n * abs(slant)) / max(abs(slant), 0.02));
    vec3 p = offset + grid.xyz;
    vec3 side = abs(n);
    bool level = side.y > 0.6;
    bool along_z = side.x > side.z;
    vec2 uv = level ? p.xz : (along_z ? p.zy : p.xy);
    vec2 blur = level ? reach.xz : (along_z ? reach.zy : reach.xy);

    vec3 paint = colour.rgb;
#ifdef PATTERNS
    if (grid.w > 1.5) {
        vec2 slanted = lines(vec2(uv.x + uv.y, uv.x - uv.y) * 3.0, 0.2, vec2(3.0 * (blur.x + blur.y)));
        vec2 square = lines(uv * 4.0, 0.4, 4.0 * blur);
        float mark = grid.w < 2.5 ? slanted.x : grid.w < 3.5 ? square.y : grid.w < 4.5 ? square.x * square.y : 2.0 * max(slanted.x, slanted.y);
        paint *= 1.0 - 0.17 * mark;
    }
#endif
    if (grid.w > 0.5) {
        vec2 metre = lines(uv, 0.022, blur);
        paint *= 1.0 - 0.34 * max(metre.x, metre.y);
        // Floors are darker than walls, so that a wall's foot can be seen.
        // Level ones also go lighter and darker with height, so that treads can be told apart from above.
        float tread = n.y > 0.99999 ? 1.07 - 0.07 * cos(18.85 * p.y) : 1.0;
        paint *= grid.w < 1.5 && n.y > 0.6 ? vec3(0.6, 0.64, 0.62) * tread : vec3(1.0);
    }

    float ring = distance(offset, mark.xyz) / max(mark.w, 1e-6);
    paint = mix(paint, vec3(1.0, 0.3, 0.2), 0.85 * (1.0 - smoothstep(0.45, 1.0, ring)));

    float slope = max(dot(n, vec3(-0.62, 0.7, -0.354)), 0.0);
    float sunlit = 1.0;
#ifdef SUN
    sunlit = sunlight(slope);
#endif
    // Some of the sun's side stays in a shadow, so that the faces of a room still differ.
    vec3 light = mix(vec3(0.56, 0.56, 0.6), vec3(0.62, 0.67, 0.77), 0.5 + 0.5 * n.y) + 0.08 * n.z
        + sqrt(slope) * (vec3(0.1) + vec3(0.36, 0.3, 0.17) * sunlit);
#ifdef CORNERS
    light *= 1.04 - 0.5 * cornered(offset, n);
#endif
    // Nearer is lighter, so that a lintel stands out from the wall beyond its door.
    light *= 0.95 + 0.2 / (1.0 + 0.03 * far * far);
    vec3 from_feet = offset - shadow.xyz;
    float under = (1.0 - smoothstep(0.5 * shadow.w, shadow.w, length(from_feet.xz)))
        * step(from_feet.y, 0.3) * clamp(1.0 + from_feet.y / 4.0, 0.0, 1.0) * step(0.3, n.y);
    paint *= light * (1.0 - 0.3 * under);

    gl_FragColor = vec4(mix(fog.rgb, paint, 1.0 / (1.0 + far * far * fog.w)), colour.a);
}
