//! Which part of the world is on show.

mod aftermath;
mod follow;
mod framing;
mod trails;
mod view;
mod viewpoint;

pub use follow::{Follower, subject};
pub use trails::{MOMENT_FRAMES, TRAIL_FRAMES, Trails};
pub use view::{Size, View, Zoom};
pub use viewpoint::Camera;
