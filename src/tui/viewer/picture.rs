//! The scene and the minimap, as grids of dots.

use std::cell::RefCell;

use ratatui::layout::Rect as Area;

use crate::analysis::Paths;
use crate::scene::{BrailleGrid, ColourRole, LandCache, Pen, Scene, Scenery, Size, View, overlay};
use crate::sim::{Action, Blast, Release, SpaceEffect, World};
use crate::tui::modes::Mode;
use crate::tui::stage::{Forecast, Imagined, Stage};

/// It only caches the painted land, which makes a screen quicker and never different.
#[derive(Default)]
pub struct Picture {
    land: RefCell<LandCache>,
    minimap_land: RefCell<LandCache>,
}

pub fn minimap_view(stage: &Stage, area: Area) -> View {
    View::showing(View::stage(stage.world().terrain()), Size::of_cells(area.width, area.height))
}

fn scenery(stage: &Stage) -> Scenery<'_> {
    Scenery::new(stage.playback.playhead().timeline().replay(), stage.world().terrain())
}

impl Picture {
    /// The mode's tools come after the animals, and before their possibilities.
    pub fn scene(&self, stage: &Stage, mode: &dyn Mode) -> BrailleGrid {
        let view = stage.viewport.view();
        let mut grid =
            self.land.borrow_mut().grid(scenery(stage), view, stage.settings.appearance());
        let pen = &mut Pen { canvas: &mut grid, view };
        let world = stage.answers.before_release().unwrap_or(stage.world());
        let aimed = stage.focus().aimed();
        let can_be_released = aimed.is_some_and(|aim| world.refusal_of(&aim).is_none());
        let shows_why = stage.viewport.shows_probes();
        let explains_aim = shows_why && can_be_released;
        let imagined = aimed.and_then(|aim| with_aim(world, aim, explains_aim));
        let subject = explains_aim.then(|| world.released());
        let tells_the_future = aimed.is_some() && stage.hides_future();
        let none = Paths::default();
        let scene = Scene {
            subject: subject.or(stage.subject().map(|animal| animal.id)),
            shows_why,
            aim: aimed.filter(|_| !explains_aim),
            reason: stage.answers.reason().map(|(_, reason)| reason).filter(|_| !tells_the_future),
            ghosts: &stage.ghosts.to_draw(world, &none),
            ..Scene::of(
                imagined.as_ref().unwrap_or(world),
                stage.answers.trails(stage.playback.playhead()).unwrap_or(&none),
            )
        };
        scene.draw(pen);
        mode.draw_tools(stage, pen);
        if let Some(aim) = aimed.filter(|_| !explains_aim) {
            overlay::aim(pen, &aim, can_be_released);
        }
        if let Some(cursor) = stage.focus().cursor {
            overlay::arrow(
                pen,
                cursor,
                if aimed.is_some() { "aim" } else { "cursor" },
                ColourRole::Accent,
            );
        }
        if !stage.hides_future() {
            draw_possibilities(stage, pen);
        }
        if let Some(survey) = stage.survey.marks() {
            survey.draw(pen);
        }
        grid
    }

    pub fn minimap(&self, stage: &Stage, area: Area) -> BrailleGrid {
        let view = minimap_view(stage, area);
        let mut grid =
            self.minimap_land.borrow_mut().grid(scenery(stage), view, stage.settings.appearance());
        overlay::minimap(
            &mut Pen { canvas: &mut grid, view },
            stage.world(),
            stage.viewport.view().area(),
        );
        grid
    }
}

/// The world as an aim would change it, if at all. To be explained, the animal is put into it,
/// where it has probes. Otherwise only the player's worm moves there.
fn with_aim(world: &World, aim: Release, is_explained: bool) -> Option<World> {
    if !is_explained && world.me().is_none() {
        return None;
    }
    let aim = world.by_me(aim);
    let mut world = world.clone();
    if is_explained {
        world.apply(&Action::Release(aim), &mut Vec::new());
    } else {
        world.bring_me_to(&aim);
    }
    Some(world)
}

/// Draws other luck, the future, and what Space would bring.
fn draw_possibilities(stage: &Stage, pen: &mut Pen) {
    let answers = &stage.answers;
    let focus = stage.focus();
    if let Some(fan) = answers.fan() {
        overlay::heat(pen, &fan.spots);
        if let Some(window) = answers.window() {
            pen.path(&window.points, ColourRole::Prevented);
        }
        return;
    }
    if let Some(paths) = answers.if_space() {
        overlay::what_if(pen, paths);
    }
    if let Some(animal) = stage.world().space_goes_to()
        && animal.space_effect() == Some(SpaceEffect::Detonate)
        && focus.imagined == Imagined::Space
        && stage.playback.is_open_ended()
    {
        overlay::crater(pen, &Blast::of(animal));
    }
    if let Some(route) = answers.route().filter(|_| focus.shows_route()) {
        route.draw(pen, focus.route_from.unwrap_or(0), answers.forecast().and_then(last_press));
    }
}

/// The frame to mark on an aim's path, and its label. The advice holds under any luck, so it comes
/// first.
fn last_press(forecast: &Forecast) -> Option<(u32, &'static str)> {
    if forecast.advice.helps() {
        return Some((*forecast.advised_presses.last()?, "Space here"));
    }
    let best = forecast.best.as_ref()?.as_ref()?;
    Some((best.presses.last()?.frame, "best Space"))
}
