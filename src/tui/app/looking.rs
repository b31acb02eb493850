//! The camera and the overlays.

use super::{App, Panel};
use crate::scene::Zoom;
use crate::sim::Point;
use crate::tui::keys::Look;

impl App {
    pub(super) fn look(&mut self, action: Look) {
        // In a burst of keys, the camera has yet to catch up with the ones before.
        self.update_camera();
        let (terrain, follower) =
            (self.document.timeline.world().terrain(), &mut self.stage.follower);
        let view = follower.camera.view;
        match action {
            Look::ZoomIn => self.zoom(view.zoom.closer(), None),
            Look::ZoomOut => self.zoom(view.zoom.further(), None),
            Look::WholeMap => follower.camera.show_whole_map(terrain),
            Look::Pan(arrow) => {
                let (dx, dy) = arrow.delta();
                follower.camera.pan(
                    dx * view.zoom.px_in(view.size.width / 4),
                    dy * view.zoom.px_in(view.size.height / 4),
                    terrain,
                );
            }
            Look::Follow => {
                // Pressed while following already, it hands the zoom back as well.
                follower.camera.picks_zoom |= follower.camera.follows;
                follower.camera.follows = true;
                follower.reframe();
            }
            Look::NextAnimal => self.select_next_animal(),
            Look::Why => {
                follower.wants_probes = !follower.wants_probes;
                follower.reframe();
            }
            Look::Fan => self.toggle_fan(),
            Look::Panel => {
                self.panel = if self.panel == Panel::Hidden { Panel::Events } else { Panel::Hidden }
            }
            Look::Glyphs => {
                self.glyphs = self.glyphs.next();
                self.say(format!("Drawing in {}.", self.glyphs.name()));
            }
        }
    }

    /// Round `anchor`; or else round whatever is being followed, if it is in view.
    pub(super) fn zoom(&mut self, zoom: Zoom, anchor: Option<Point>) {
        let area = self.stage.follower.camera.view.area();
        let focus = self
            .cursor()
            .or(self.subject().map(|animal| animal.at()))
            .filter(|&at| area.contains(at));
        let terrain = self.document.timeline.world().terrain();
        self.stage.follower.camera.zoom_to(
            zoom,
            anchor.or(focus).unwrap_or(area.centre()),
            terrain,
        );
        match anchor {
            None if focus.is_some() => self.stage.follower.reframe(),
            None => {}
            Some(anchor) => {
                self.stage.follower.camera.follows &= focus
                    .is_none_or(|focus| focus == anchor || self.stage.follower.camera.holds(focus))
            }
        }
    }

    fn select_next_animal(&mut self) {
        let (animals, current) = (self.world().animals(), self.subject().map(|animal| animal.id));
        self.stage.pinned = animals
            .iter()
            .find(|animal| Some(animal.id) > current)
            .or(animals.first())
            .map(|animal| animal.id);
        self.stage.follower.camera.follows = true;
    }
}
