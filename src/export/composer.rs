//! What an export shows at each frame, whether on cells or on pixels.

use super::{Export, Frames};
use crate::analysis::why::{self, Reason};
use crate::analysis::words;
use crate::file::printable;
use crate::scene::{self, Follower, Ghost, Pen, Scene, Size, Trails, View};
use crate::timeline::Playhead;

/// More of a caption or a title than any picture has room for.
const LONGEST_TEXT_BYTES: usize = 8192;

#[derive(Default)]
pub struct Composer {
    follower: Follower,
    /// The view is the one on someone's screen, and stays so.
    is_fixed: bool,
    pinned: Option<u32>,
    trails: Trails,
    ghosts: Vec<(String, Playhead, Trails)>,
    /// With the frame that it is about.
    reason: Option<(u32, Reason)>,
}

impl Composer {
    pub fn new(export: &Export) -> Self {
        let is_still = matches!(export.frames, Frames::One(_));
        let mut follower = export.follower.clone().unwrap_or_default();
        (follower.wants_probes, follower.is_playing) = (export.shows_why, !is_still);
        let ghosts = export.ghosts.iter().map(|(name, timeline)| {
            (name.clone(), Playhead::new(timeline.clone(), 0), Trails::default())
        });
        Self {
            follower,
            is_fixed: is_still && export.follower.is_some(),
            pinned: export.pinned,
            ghosts: ghosts.collect(),
            ..Self::default()
        }
    }

    pub fn shows_why(&self) -> bool {
        self.follower.wants_probes
    }

    /// Brings everything to the playhead's frame. The other methods are about that frame.
    pub fn update(&mut self, playhead: &Playhead, size: Size) -> View {
        let world = playhead.world();
        for (_, ghost, trails) in &mut self.ghosts {
            ghost.seek(world.frame());
            if !trails.cover(ghost) {
                *trails = Trails::behind(ghost);
            }
        }
        let explained = scene::subject(world, self.pinned).filter(|_| self.shows_why());
        self.reason = explained.and_then(|animal| why::latest(playhead.timeline(), world, animal));
        self.follower.deciding_pixel = self.reason.as_ref().and_then(|(_, reason)| reason.pixel);
        let trails = self.trails.update(playhead);
        if self.is_fixed {
            self.follower.resize(world, size);
        } else {
            self.follower.update(playhead, trails, size, self.pinned);
        }
        self.follower.camera.view
    }

    pub fn draw(&self, playhead: &Playhead, pen: &mut Pen) {
        self.with_scene(playhead, |scene| scene.draw(pen));
    }

    fn with_scene<T>(&self, playhead: &Playhead, read: impl FnOnce(Scene) -> T) -> T {
        let ghosts: Vec<_> = (self.ghosts.iter())
            .map(|(name, ghost, trails)| Ghost {
                name,
                world: ghost.world(),
                trails: &trails.paths,
            })
            .collect();
        read(Scene {
            world: playhead.world(),
            trails: &self.trails.paths,
            subject: scene::subject(playhead.world(), self.pinned).map(|animal| animal.id),
            shows_why: self.shows_why(),
            reason: self.reason.as_ref().map(|(_, reason)| reason),
            ghosts: &ghosts,
        })
    }

    /// The next frame in which anything but the counter can differ.
    pub fn next_change(&self, playhead: &Playhead) -> u32 {
        let (replay, frame) = (playhead.timeline().replay(), playhead.frame());
        if !self.with_scene(playhead, |scene| scene.is_at_rest()) {
            return frame + 1;
        }
        let inputs = self.takes(playhead).filter_map(|take| {
            let timeline = take.timeline();
            Some(timeline.inputs().get(timeline.inputs_up_to(frame))?.frame)
        });
        let mark = replay.marks.get(replay.marks.partition_point(|mark| mark.frame <= frame));
        let change = inputs.chain(mark.map(|mark| mark.frame)).min().unwrap_or(u32::MAX);
        match replay.caption(frame) {
            Some(_) => (frame..change).find(|&at| replay.caption(at).is_none()).unwrap_or(change),
            None => change,
        }
    }

    fn takes<'a>(&'a self, playhead: &'a Playhead) -> impl Iterator<Item = &'a Playhead> {
        self.ghosts.iter().map(|(_, ghost, _)| ghost).chain([playhead])
    }

    pub fn why(&self) -> String {
        match &self.reason {
            Some((frame, Reason { sentence, chance, .. })) => {
                format!("Why, at frame {frame}: {sentence} {chance}")
            }
            None if self.shows_why() => "Why: nothing has just hopped or turned.".into(),
            None => String::new(),
        }
    }

    pub fn counter(&self, playhead: &Playhead) -> String {
        let frame = playhead.frame();
        let last =
            self.takes(playhead).map(|take| take.timeline().last_frame()).fold(frame, u32::max);
        format!("frame {frame}/{last}  {}", words::clock(frame))
    }

    /// Among ghosts, the take on show is named too.
    pub fn title(&self, playhead: &Playhead) -> String {
        let replay = playhead.timeline().replay();
        match shown(&replay.title) {
            title if self.ghosts.is_empty() => title,
            title if title.is_empty() => format!("take {}", scene::short_name(&replay.take)),
            title => format!("take {}: {title}", scene::short_name(&replay.take)),
        }
    }
}

pub fn caption(playhead: &Playhead) -> String {
    let mark = playhead.timeline().replay().caption(playhead.frame());
    mark.map(|mark| shown(&mark.text)).unwrap_or_default()
}

pub fn shown(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(LONGEST_TEXT_BYTES)]).into_owned()
}
