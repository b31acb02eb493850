//! Where the user is looking, and at what.

use super::{Answers, Focus, Playback};
use crate::analysis::Paths;
use crate::scene::{Camera, Follower, Size, View, Zoom, subject};
use crate::sim::{Animal, Point, Rect, World};

#[derive(Clone, Default)]
pub struct Viewport {
    follower: Follower,
    /// The animal that the user has selected.
    pinned: Option<u32>,
    shows_why: bool,
    shows_fan: bool,
    /// How many frames a cell of the timeline stands for; `None` fits the whole replay.
    timeline_scale: Option<u32>,
    /// The camera as it was before a mode held an area in view.
    camera_before: Option<Camera>,
}

/// A change to the viewport.
#[derive(Clone, Copy, Debug)]
pub enum ViewChange {
    /// The camera follows the animal or the cursor again.
    Follow,
    /// It follows, and picks the zoom too.
    Reframe,
    /// It follows that animal, or else the latest.
    Select(Option<u32>),
    /// Zooms round that pixel; or else round whatever is being followed, if that is in view.
    Zoom(Zoom, Option<Point>),
    WholeMap,
    /// Pans by so many pixels right and down.
    Pan(i32, i32),
    ShowWhy(bool),
    ShowFan(bool),
    TimelineScale(Option<u32>),
    /// Everything goes back to how it is for a new document.
    Reset,
}

impl Viewport {
    pub fn view(&self) -> View {
        self.follower.camera.view
    }

    pub fn camera(&self) -> &Camera {
        &self.follower.camera
    }

    pub fn follower(&self) -> &Follower {
        &self.follower
    }

    pub fn pinned(&self) -> Option<u32> {
        self.pinned
    }

    pub fn subject<'a>(&self, world: &'a World) -> Option<&'a Animal> {
        subject(world, self.pinned)
    }

    pub fn shows_why(&self) -> bool {
        self.shows_why
    }

    /// Whether the scene itself must show the probes, as it does under Why? with no close-up.
    pub fn shows_probes(&self) -> bool {
        self.follower.wants_probes
    }

    /// The camera goes in on the probes for Why?, unless a close-up has them.
    pub fn allow_for_close_up(&mut self, has_one: bool) {
        let wants_probes = self.shows_why && !has_one;
        if std::mem::replace(&mut self.follower.wants_probes, wants_probes) != wants_probes {
            self.follower.reframe();
        }
    }

    pub fn shows_fan(&self) -> bool {
        self.shows_fan
    }

    pub fn timeline_scale(&self) -> Option<u32> {
        self.timeline_scale
    }

    pub fn change(&mut self, change: ViewChange, world: &World, focus: Focus) {
        let camera = &mut self.follower.camera;
        match change {
            ViewChange::Follow => camera.follows = true,
            ViewChange::Reframe => {
                // Asked for while it follows already, this hands the zoom back as well.
                camera.picks_zoom |= camera.follows;
                camera.follows = true;
                self.follower.reframe();
            }
            ViewChange::Select(animal) => {
                self.pinned = animal;
                camera.follows = true;
            }
            ViewChange::Zoom(zoom, anchor) => self.zoom(zoom, anchor, world, focus),
            ViewChange::WholeMap => camera.show_whole_map(world.terrain()),
            ViewChange::Pan(right, down) => camera.pan(right, down, world.terrain()),
            ViewChange::ShowWhy(shows) => self.shows_why = shows,
            ViewChange::ShowFan(shows) => self.shows_fan = shows,
            ViewChange::TimelineScale(scale) => self.timeline_scale = scale,
            ViewChange::Reset => *self = Self::default(),
        }
    }

    fn zoom(&mut self, zoom: Zoom, anchor: Option<Point>, world: &World, focus: Focus) {
        let area = self.view().area();
        let followed = focus.cursor.or(self.subject(world).map(Animal::at));
        let followed = followed.filter(|&at| area.contains(at));
        let camera = &mut self.follower.camera;
        camera.zoom_to(zoom, anchor.or(followed).unwrap_or(area.centre()), world.terrain());
        match (anchor, followed) {
            (None, Some(_)) => self.follower.reframe(),
            (Some(anchor), Some(at)) => camera.follows &= at == anchor || camera.holds(at),
            (_, None) => {}
        }
    }

    /// Frames the next screen. With `is_gripped`, the mouse is aiming or drawing on the land, which
    /// mustn't move under it.
    pub fn frame(
        &mut self,
        playback: &Playback,
        answers: &Answers,
        focus: Focus,
        size: Size,
        is_gripped: bool,
    ) {
        self.follower.is_playing = playback.is_playing();
        self.follower.is_recording = playback.is_open_ended();
        self.follower.deciding_pixel = answers.reason().and_then(|(_, reason)| reason.pixel);
        self.note_holding(focus.area.is_some());
        if let Some(area) = focus.area {
            return self.follower.camera.hold(area, size);
        }
        let playhead = playback.playhead();
        let is_sized = self.view().size == size;
        match (focus.cursor, answers.trails(playhead)) {
            (Some(_), _) if is_gripped && is_sized => {}
            (Some(cursor), _) => {
                let ahead = answers.route().map_or(&[][..], |route| &route.path.points);
                self.follower.update_on(
                    playhead.world(),
                    size,
                    cursor,
                    focus.aimed().map(|_| ahead),
                );
            }
            (None, Some(paths)) => self.follower.update(playhead, paths, size, self.pinned),
            (None, None) if is_sized => {}
            (None, None) => self.follower.update(playhead, &Paths::default(), size, self.pinned),
        }
        if !playback.is_playing() && focus.cursor.is_none() {
            self.reveal_deciding_pixel(playhead.world());
        }
    }

    /// Slides the camera to the pixel that Why? speaks of, if the animal can stay in view too.
    fn reveal_deciding_pixel(&mut self, world: &World) {
        let Some((pixel, animal)) = self.follower.deciding_pixel.zip(self.subject(world)) else {
            return;
        };
        let camera = &mut self.follower.camera;
        let both = animal.mask().union(Rect::around(pixel, 0));
        if camera.follows && !camera.view.area().contains(pixel) && camera.has_room_for(both) {
            camera.frame(both, world.terrain());
        }
    }

    /// A mode that holds an area gets a fresh camera, and the old one comes back afterwards.
    fn note_holding(&mut self, is_holding: bool) {
        if is_holding && self.camera_before.is_none() {
            self.camera_before = Some(std::mem::take(&mut self.follower.camera));
        } else if let Some(camera) = self.camera_before.take_if(|_| !is_holding) {
            self.follower.camera = camera;
            self.follower.reframe();
        }
    }
}
