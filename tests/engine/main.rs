//! Runs what lootc writes in a real, headless Godot 4: the one that `LOOTC_GODOT` names.
//!
//! `.ci/install-godot` fetches one. Without it, each test that needs Godot passes and says so.
#![cfg(feature = "cli")]

mod addon;
mod defaults;
mod loader;
mod project;
mod resources;
