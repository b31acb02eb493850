use std::io::Write;

use super::args::ReplayName;
use crate::file::Result;
use crate::replay::Run;
use crate::sim::{Point, Vector};

/// Print CSV, with a row for each living animal in each frame
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate trace tour > tour.csv")]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        writeln!(out, "frame,animal,kind,x,y,vx,vy,facing,state,walk_mode,fuse_frames")?;
        Run::play(&replay, replay.seed, |world, _| {
            world.animals().iter().try_for_each(|animal| {
                let (frame, id, kind, Point { x, y }) =
                    (world.frame(), animal.id, animal.kind.id(), animal.at());
                let (Vector { x: vx, y: vy }, facing, state) =
                    (animal.speed(), animal.facing.name(), animal.state.name());
                let (walk_mode, fuse) = (world.solid_to(animal).in_walk_mode(), animal.fuse_frames);
                writeln!(
                    out,
                    "{frame},{id},{kind},{x},{y},{vx},{vy},{facing},{state},{walk_mode},{fuse}"
                )
            })
        })?;
        Ok(())
    }
}
