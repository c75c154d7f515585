attribute vec3 position;
attribute vec4 normal;

uniform mat4 projection;
uniform mat4 model;
uniform mat4 sun;

// From the eye, in the world's axes.
varying vec3 offset;
varying vec3 facing;
// The place in the sun's depth map, from 0 to 1.
varying vec3 sunward;

void main() {
    offset = (model * vec4(position, 1.0)).xyz;
    facing = (model * vec4(normal.xyz / 127.0 - 1.0, 0.0)).xyz;
    sunward = 0.5 + 0.5 * (sun * vec4(offset, 1.0)).xyz;
    gl_Position = projection * vec4(offset, 1.0);
}
