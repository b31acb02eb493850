//! Putting the scene's picture together.

use super::{App, Panel};
use crate::scene::{
    BrailleGrid, ColourRole, Focus, Follower, Land, Pen, Size, View, draw_world, overlay,
};
use crate::sim::{Blast, SpaceEffect};
use crate::tui::layout::{Layout, Wants};
use crate::tui::view::counter_columns;

#[derive(Default)]
pub struct Stage {
    pub follower: Follower,
    /// The animal that the user has selected.
    pub pinned: Option<u32>,
    pub picture: BrailleGrid,
    pub minimap: BrailleGrid,
    trails: crate::scene::Trails,
    land: Land,
    minimap_land: Land,
}

impl App {
    pub(super) fn lay_out(&mut self) {
        let terrain = self.world().terrain();
        let wants = Wants {
            panel: self.panel != Panel::Hidden,
            needs_panel: matches!(self.panel, Panel::Inputs { .. }),
            why: self.shows_why(),
            minimap_of: (!self.stage.follower.camera.shows_whole_map(terrain)).then_some(terrain),
            counter_columns: counter_columns(self.last_frame(), self.layout.whole.width),
        };
        self.layout = Layout::new(self.layout.whole, &wants);
    }

    pub(super) fn update_camera(&mut self) {
        self.lay_out();
        let (size, cursor, timeline) =
            (self.layout.scene_size(), self.cursor(), &self.document.timeline);
        self.stage.trails.update(&timeline.playhead);
        match cursor {
            // The land mustn't move under a mouse that is aiming or drawing on it.
            Some(_) if self.drag.is_some() && self.stage.follower.camera.view.size == size => {}
            Some(cursor) => {
                let ahead = self
                    .insight
                    .ghost()
                    .and_then(|ghost| ghost.list.first())
                    .map_or(&[][..], |path| &path.points);
                self.stage.follower.update_on(timeline.world(), size, cursor, ahead);
            }
            None => self.stage.follower.update(
                &timeline.playhead,
                &self.stage.trails.paths,
                size,
                self.stage.pinned,
            ),
        }
        // Whether there is a minimap depends on what the camera shows now.
        self.lay_out();
    }

    pub fn minimap_view(&self) -> View {
        let area = self.layout.minimap_picture();
        View::showing(View::stage(self.world().terrain()), Size::of_cells(area.width, area.height))
    }

    pub(super) fn compose(&mut self) {
        self.update_camera();
        let (view, small) = (self.stage.follower.camera.view, self.minimap_view());
        let terrain = self.document.timeline.world().terrain();
        let (mut picture, mut minimap) = (
            self.stage.land.draw(terrain, view).clone(),
            self.stage.minimap_land.draw(terrain, small).clone(),
        );

        let mut pen = Pen { canvas: &mut picture, view };
        draw_world(
            &mut pen,
            self.world(),
            &self.stage.trails.paths,
            Focus { animal: self.subject().map(|animal| animal.id), as_mask: self.shows_why() },
        );
        self.draw_possibilities(&mut pen);
        self.draw_explanation(&mut pen);
        if let Some(pencil) = self.pencil() {
            overlay::pencil(&mut pen, pencil.at, pencil.size_px.into());
        } else if let Some(recorder) = self.recorder.as_ref().filter(|_| self.is_aiming()) {
            overlay::aim(&mut pen, &recorder.aim, self.world().refusal_of(&recorder.aim).is_none());
        }

        let mut pen = Pen { canvas: &mut minimap, view: small };
        pen.outline(view.area(), ColourRole::Trail);
        self.world()
            .targets()
            .iter()
            .filter(|target| target.is_alive())
            .for_each(|target| pen.point(target.at(), ColourRole::Worm));
        self.world().animals().iter().for_each(|animal| pen.point(animal.at(), ColourRole::Lit));
        (self.stage.picture, self.stage.minimap) = (picture, minimap);
    }

    /// Other seeds, the last take, the future, and what Space would bring.
    fn draw_possibilities(&self, pen: &mut Pen) {
        if let Some(fan) = &self.tasks.fan {
            overlay::heat(pen, &fan.spots);
            return self
                .insight
                .life()
                .into_iter()
                .for_each(|life| pen.path(&life.points, ColourRole::Prevented));
        }
        if let Some(recorder) = &self.recorder {
            recorder
                .old_take
                .list
                .iter()
                .for_each(|path| pen.path(&path.points, ColourRole::OldTake));
        }
        match self.insight.ghost() {
            Some(ghost) if self.is_aiming() => overlay::paths(pen, ghost, |_| ColourRole::Ghost),
            Some(ghost) => match self
                .world()
                .space_goes_to()
                .filter(|animal| animal.space_effect() == Some(SpaceEffect::Detonate))
            {
                Some(animal) if self.recorder.is_some() => overlay::crater(pen, &Blast::of(animal)),
                Some(_) => {}
                None => overlay::what_if(pen, ghost),
            },
            None => {}
        }
        if let Some(life) = self.insight.life().filter(|_| self.shows_future()) {
            let lived = if self.selected_input().is_some() {
                0
            } else {
                (self.world().frame() - life.first_frame) as usize
            };
            pen.path(&life.points[lived.min(life.points.len())..], ColourRole::Ghost);
        }
    }

    fn draw_explanation(&self, pen: &mut Pen) {
        if let Some(animal) = self.subject().filter(|_| self.shows_why()) {
            overlay::probes(pen, self.world().terrain(), animal);
        }
        if let Some((_, reason)) = self.insight.reason() {
            pen.path(&reason.prevented, ColourRole::Prevented);
            if let Some(pixel) = reason.pixel {
                pen.pixel(pixel, ColourRole::Lit);
            }
        }
    }
}
