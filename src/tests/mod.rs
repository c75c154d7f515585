//! Tests of the whole pipeline, from scene and take to trace and scores. Expected values come from geometry, or
//! from figures measured in another engine.

mod assists;
mod audit;
mod cases;
mod close;
mod crude;
mod faults_of_place;
mod faults_of_time;
mod godot;
mod layers;
mod manual;
mod meshes;
mod models;
mod modes;
pub mod mutations;
mod play;
mod properties;
mod raw_levels;
mod reported;
pub mod rig;
mod scores;
mod timing;
mod tours;
mod walks;
mod whiskers;
mod zoom;
