//! The camera, and the land as it was last drawn.

use super::{Imagined, Player};
use crate::analysis::Paths;
use crate::scene::{
    BrailleGrid, ColourRole, Follower, Land, Pen, Scene, Size, View, Zoom, overlay,
};
use crate::sim::{Action, Point, Rect, Release};

#[derive(Default)]
pub struct SceneState {
    pub follower: Follower,
    /// The animal that the user has selected.
    pub pinned: Option<u32>,
    /// As the mode last gave it.
    pub focus: Focus,
    pub shows_fan: bool,
    /// How many frames a cell of the timeline stands for; `None` fits the whole replay.
    pub timeline_scale: Option<u32>,
    /// The land mustn't move under a mouse that is aiming or drawing on it.
    pub is_held: bool,
    land: Land,
    minimap_land: Land,
}

/// What a mode is about, and so what is worked out and drawn for it.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    /// Followed in place of an animal.
    pub cursor: Option<Point>,
    pub imagined: Imagined,
    /// The input whose animal is featured.
    pub input: Option<usize>,
    /// The featured animal's path, from this frame on.
    pub route_from: Option<u32>,
    /// Held in view, as large as it fits, until the user zooms or pans.
    pub area: Option<Rect>,
    /// The first and the last frame on the timeline, until the user zooms that.
    pub frames: Option<(u32, u32)>,
}

impl Focus {
    pub fn aimed(self) -> Option<Release> {
        if let Imagined::Release(release) = self.imagined { Some(release) } else { None }
    }
}

impl SceneState {
    pub fn view(&self) -> View {
        self.follower.camera.view
    }

    pub fn shows_why(&self) -> bool {
        self.follower.wants_probes
    }

    pub fn show_why(&mut self, shows: bool) {
        self.follower.wants_probes = shows;
        self.follower.reframe();
    }
}

impl Player {
    pub fn update_camera(&mut self, size: Size) {
        let (playhead, scene) = (&self.seeker.playhead, &mut self.scene);
        scene.follower.is_playing = self.playback.is_playing();
        scene.follower.deciding_pixel = self.analysis.reason().and_then(|(_, reason)| reason.pixel);
        if let Some(area) = scene.focus.area {
            return scene.follower.camera.hold(area, size);
        }
        let is_sized = scene.view().size == size;
        match (scene.focus.cursor, self.analysis.trails(playhead)) {
            (Some(_), _) if scene.is_held && is_sized => {}
            (Some(cursor), _) => {
                let ahead = self.analysis.route().map_or(&[][..], |route| &route.path.points);
                scene.follower.update_on(playhead.world(), size, cursor, ahead);
            }
            (None, Some(paths)) => scene.follower.update(playhead, paths, size, scene.pinned),
            (None, None) if is_sized => {}
            (None, None) => scene.follower.update(playhead, &Paths::default(), size, scene.pinned),
        }
    }

    /// Round `anchor`; or else round whatever is being followed, if it is in view.
    pub fn zoom(&mut self, zoom: Zoom, anchor: Option<Point>) {
        let area = self.scene.view().area();
        let focus = self.scene.focus.cursor.or(self.subject().map(|animal| animal.at()));
        let focus = focus.filter(|&at| area.contains(at));
        let follower = &mut self.scene.follower;
        let terrain = self.seeker.playhead.world().terrain();
        follower.camera.zoom_to(zoom, anchor.or(focus).unwrap_or(area.centre()), terrain);
        match (anchor, focus) {
            (None, Some(_)) => follower.reframe(),
            (Some(anchor), Some(focus)) => {
                follower.camera.follows &= focus == anchor || follower.camera.holds(focus);
            }
            (_, None) => {}
        }
    }

    /// By pixels.
    pub fn pan(&mut self, dx: i32, dy: i32) {
        self.scene.follower.camera.pan(dx, dy, self.seeker.playhead.world().terrain());
    }

    pub fn show_whole_map(&mut self) {
        self.scene.follower.camera.show_whole_map(self.seeker.playhead.world().terrain());
    }

    /// `draw_tools` is the mode's part: it comes after the animals and before their possibilities.
    pub fn compose(&mut self, draw_tools: impl FnOnce(&Self, &mut Pen)) -> BrailleGrid {
        let view = self.scene.view();
        let mut grid = self.scene.land.draw(self.seeker.playhead.world().terrain(), view).clone();
        let (pen, world, none) =
            (&mut Pen { canvas: &mut grid, view }, self.world(), Paths::default());
        let (aimed, shows_why) = (self.scene.focus.aimed(), self.scene.shows_why());
        // To explain an aim, its animal is put into the world, where it has probes.
        let with_aimed =
            aimed.filter(|aim| shows_why && world.refusal_of(aim).is_none()).map(|aim| {
                let mut world = world.clone();
                world.apply(&Action::Release(aim), &mut Vec::new());
                world
            });
        let tells_the_future = aimed.is_some() && self.settings.hides_future;
        Scene {
            world: with_aimed.as_ref().unwrap_or(world),
            trails: self.analysis.trails(self.playhead()).unwrap_or(&none),
            subject: with_aimed
                .as_ref()
                .map(|_| world.released())
                .or(self.subject().map(|animal| animal.id)),
            shows_why,
            reason: self.analysis.reason().map(|(_, reason)| reason).filter(|_| !tells_the_future),
            ghosts: &self.ghosts.at(world, &none),
        }
        .draw(pen);
        draw_tools(self, pen);
        if let Some(aim) = aimed.filter(|_| with_aimed.is_none()) {
            overlay::aim(pen, &aim, world.refusal_of(&aim).is_none());
        }
        if let Some(cursor) = self.scene.focus.cursor {
            let name = if aimed.is_some() { "aim" } else { "cursor" };
            overlay::arrow(pen, cursor, name, ColourRole::Accent);
        }
        self.draw_possibilities(pen);
        grid
    }

    pub fn minimap_view(&self, size: Size) -> View {
        View::showing(View::stage(self.world().terrain()), size)
    }

    pub fn compose_minimap(&mut self, size: Size) -> BrailleGrid {
        let (view, world) = (self.minimap_view(size), self.seeker.playhead.world());
        let mut grid = self.scene.minimap_land.draw(world.terrain(), view).clone();
        let mut pen = Pen { canvas: &mut grid, view };
        pen.outline(self.scene.view().area(), ColourRole::Trail);
        for target in world.targets().iter().filter(|target| target.is_alive()) {
            pen.point(target.at(), ColourRole::Worm);
        }
        world.animals().iter().for_each(|animal| pen.point(animal.at(), ColourRole::Lit));
        grid
    }
}
