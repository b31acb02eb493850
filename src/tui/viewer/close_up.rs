//! What the close-up is of, and where it goes when the side panel has no room for it.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect as Area};
use ratatui::widgets::{Clear, Widget};

use crate::analysis::footing;
use crate::scene::{CloseUpOf, ColourRole, View};
use crate::sim::{Action, Actor, EventKind, HopCause, Point, Rect, Release, World};
use crate::tui::modes::Mode;
use crate::tui::stage::Stage;
use crate::tui::widgets::layout::CloseUp;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::draw_divider;

/// A pixel is lit for so many frames before it decides, and after.
const LIT_FRAMES: u32 = 10;
/// An inset keeps clear of where the animal will be for so long.
const FRAMES_AHEAD: u32 = 60;

/// The close-up that there would be, if the user had no say.
pub fn usual(stage: &Stage, mode: &dyn Mode, window: Area) -> CloseUp {
    // In a smaller window it would hide a quarter of the scene, so there it must be asked for.
    let has_room = window.width >= 100 && window.height >= 28;
    let own = match mode.close_up() {
        CloseUp::AfterWords if !has_room => CloseUp::Hidden,
        own => own,
    };
    match own {
        CloseUp::Hidden if stage.viewport.shows_why() => CloseUp::Needed,
        CloseUp::Hidden if has_room && stage.focus().aimed().is_some() => CloseUp::AfterWords,
        own => own,
    }
}

pub fn wanted(stage: &Stage, mode: &dyn Mode, window: Area) -> CloseUp {
    match (stage.settings.shows_close_up, usual(stage, mode, window)) {
        (Some(true), CloseUp::Hidden) => CloseUp::Needed,
        (Some(false), _) => CloseUp::Hidden,
        (_, usual) => usual,
    }
}

/// The close-up of one screen.
#[derive(Clone, Copy)]
pub struct CloseUpView {
    sight: CloseUpOf,
    /// The frame that it shows, if that is not the one on show.
    earlier_frame: Option<u32>,
}

impl CloseUpView {
    /// `None` if there is nothing to look at.
    pub fn of(stage: &Stage, mode: &dyn Mode) -> Option<Self> {
        let now = |sight| Self { sight, earlier_frame: None };
        let at_hand = mode.sight(stage).or_else(|| aimed(stage)).map(now);
        let pointed = || stage.pointer.map(CloseUpOf::Pixel).map(now);
        at_hand
            .or_else(|| last_decision(stage))
            .or_else(|| selected(stage).map(now))
            .or_else(pointed)
    }

    /// Fills the page, under a title.
    pub fn draw(self, stage: &Stage, page: &mut Page) {
        let is_ahead =
            |at| stage.pointer.is_none() && stage.focus().aimed().is_some_and(|aim| aim.at != at);
        let title = match (self.sight, self.earlier_frame) {
            (CloseUpOf::Animal(actor, _), _) if is_ahead(actor.at) => "close-up: further on".into(),
            (CloseUpOf::Animal(..), Some(frame)) => format!("close-up of frame {frame}"),
            _ => "close-up".into(),
        };
        // The roof probe is worth more than the title.
        if page.area.height != CloseUpOf::ROWS {
            page.rule(&title);
        }
        self.sight.draw(stage.world(), page.area, page.buffer);
    }

    /// The empty rows at the foot of the `panel`, if they have room for an inset. There it hides
    /// nothing.
    pub fn room_under_the_panel(self, panel: Area, screen: &Buffer) -> Option<Area> {
        // It needs the panel's margin too, in the narrowest.
        let margin = u16::from(panel.width < CloseUpOf::COLUMNS);
        let inside = Area { x: panel.x.checked_sub(margin)?, width: panel.width + margin, ..panel };
        let is_blank = |row: &Area| row.positions().all(|at| screen[at] == Cell::EMPTY);
        let height =
            inside.rows().rev().take_while(is_blank).take(usize::from(CloseUpOf::ROWS) + 1).count()
                as u16;
        let least_rows = if self.sight.is_decided_overhead() {
            CloseUpOf::ROWS
        } else {
            CloseUpOf::LEAST_ROWS + 1
        };
        let has_room = inside.width >= CloseUpOf::COLUMNS && height >= least_rows;
        has_room.then(|| Area { y: inside.bottom() - height, height, ..inside })
    }

    /// Draws it over a corner of the scene, with an edge on the side that faces the rest.
    pub fn draw_inset(self, stage: &Stage, scene: Area, page: &mut Page) {
        let whole = page.area;
        Clear.render(whole, page.buffer);
        let is_at_the_left = whole.x == scene.x;
        let edge = if is_at_the_left { whole.right() - 1 } else { whole.x };
        draw_divider(Area { x: edge, width: 1, ..whole }, page.buffer);
        let x = whole.x + u16::from(!is_at_the_left);
        self.draw(stage, &mut page.at(Area { x, width: whole.width - 1, ..whole }));
    }
}

/// Fills the close-up's place in the panel while there is nothing to look at.
pub fn draw_empty(page: &mut Page) {
    page.rule("close-up");
    page.text("Point at the land to see its pixels.", ColourRole::Muted);
}

/// The animal that is being aimed, on the ground under the mouse or else at the aim.
fn aimed(stage: &Stage) -> Option<CloseUpOf> {
    let aim = stage.focus().aimed()?;
    let pointed = stage.pointer.and_then(|at| footing::nearest(stage.world().terrain(), at));
    let release = Release { at: pointed.unwrap_or(aim.at), herd: 1, by: None, ..aim };
    let Release { kind, at, facing, .. } = release;
    let pixel = || {
        let id = stage.world().released();
        let mut world = stage.world().alone_with(id);
        world.apply(&Action::Release(release), &mut Vec::new());
        about_to_decide(world, id)
    };
    let actor = Actor { id: 0, kind, at, facing };
    Some(CloseUpOf::Animal(actor, (!stage.hides_future()).then(pixel).flatten()))
}

/// Under Why?, and paused, the moment that is explained.
fn last_decision(stage: &Stage) -> Option<CloseUpView> {
    let (frame, reason) = stage.answers.reason().filter(|_| !stage.playback.is_playing())?;
    let pixel = reason.pixel?;
    let event = reason.event?;
    let mut actor = event.actor?;
    let is_now = *frame == stage.world().frame();
    // An animal that has turned is shown as it met the pixel.
    if matches!(event.what, EventKind::Turn { .. } | EventKind::Hop { cause: HopCause::Wall, .. }) {
        actor.facing = actor.facing.reversed();
    }
    let sight = CloseUpOf::Animal(actor, Some(pixel));
    Some(CloseUpView { sight, earlier_frame: (!is_now).then_some(*frame) })
}

/// The selected animal, with the pixel that has just decided something or is about to.
fn selected(stage: &Stage) -> Option<CloseUpOf> {
    let animal = stage.subject()?;
    let world = stage.world();
    let just_now = stage.answers.events(stage.playback.playhead()).and_then(|events| {
        let past = events.up_to(world.frame()).iter().rev().map(|entry| entry.event);
        let recent = past.take_while(|event| event.frame + LIT_FRAMES > world.frame());
        recent.filter(|event| event.animal() == Some(animal.id)).find_map(|event| event.pixel())
    });
    let coming = || about_to_decide(world.alone_with(animal.id), animal.id);
    let pixel = just_now.or_else(|| (!stage.hides_future()).then(coming).flatten());
    Some(CloseUpOf::Animal(animal.actor(), pixel))
}

fn about_to_decide(mut world: World, id: u32) -> Option<Point> {
    /// With more worms, mines and drums on the move, looking ahead takes too long for a screen.
    const MOST_AWAKE: usize = 64;
    if world.bodies_awake() > MOST_AWAKE {
        return None;
    }
    let mut events = Vec::new();
    for _ in 0..LIT_FRAMES {
        world.tick(&mut events);
    }
    events.iter().filter(|event| event.animal() == Some(id)).find_map(|event| event.pixel())
}

/// Which corner of the scene the inset is in. It stays there until the action comes under it.
#[derive(Default)]
pub struct Inset {
    corner: usize,
    /// It is empty while there is no inset.
    pub area: Area,
}

impl Inset {
    /// The inset's width, with its edge.
    const COLUMNS: u16 = CloseUpOf::COLUMNS + 1;

    /// Places it for the next screen. `taken` is a part of the scene that it must leave free.
    pub fn place(
        &mut self,
        close_up: Option<CloseUpView>,
        stage: &Stage,
        scene: Area,
        taken: Area,
    ) {
        let is_new = std::mem::take(&mut self.area).is_empty();
        let Some(close_up) = close_up else { return };
        let height = close_up.sight.rows_needed(stage.world()) + 1;
        let right = scene.right().saturating_sub(Self::COLUMNS);
        let bottom = scene.bottom().saturating_sub(height);
        let corners = [(scene.x, scene.y), (right, scene.y), (scene.x, bottom), (right, bottom)];
        let areas =
            corners.map(|(x, y)| Area::new(x, y, Self::COLUMNS, height).intersection(scene));
        let view = stage.viewport.view();
        let action = action(stage, close_up.sight);
        let costs = areas.map(|area| {
            let hidden = pixels_under(area, scene, view);
            let covered = action.iter().filter(|(place, _)| place.overlaps(hidden));
            let weight: u32 = covered.map(|&(_, weight)| weight).sum();
            weight + land_in(stage.world(), hidden) + if area.intersects(taken) { VITAL } else { 0 }
        });
        let best = (0..areas.len()).min_by_key(|&corner| costs[corner]).unwrap_or(0);
        if is_new || costs[self.corner] >= costs[best] + WORTH_A_MOVE {
            self.corner = best;
        }
        self.area = areas[self.corner];
    }
}

/// What it costs to hide the animal, the aim or the place under the mouse.
const VITAL: u32 = 1000;
/// What it costs to hide a worm. An inset moves only to gain this much.
const WORTH_A_MOVE: u32 = 20;

/// The places that the user is watching, each with what it costs to hide it.
fn action(stage: &Stage, sight: CloseUpOf) -> Vec<(Rect, u32)> {
    let view = stage.viewport.view();
    // A figure is larger than life, and has its name over it.
    let figure = |foot: Point| Rect::standing(foot, view.zoom.px_in(14), view.zoom.px_in(12));
    let (looked_at, pixel) = match sight {
        CloseUpOf::Animal(actor, pixel) => (actor.at, pixel),
        CloseUpOf::Pixel(pixel) => (pixel, None),
    };
    let subject = stage.subject();
    let vital = [Some(looked_at), subject.map(|it| it.at()), stage.focus().cursor];
    let mut action: Vec<_> = vital.into_iter().flatten().map(|at| (figure(at), VITAL)).collect();
    let points = pixel.into_iter().chain(stage.pointer);
    action.extend(points.map(|at| (Rect::around(at, 0), VITAL / 2)));
    let worms = stage.world().living_worms_in(view.area());
    action.extend(worms.map(|(_, worm)| (figure(worm.at()), 2 * WORTH_A_MOVE)));

    // With the future hidden, a move would give the path away.
    if !stage.hides_future() {
        let frame = stage.world().frame();
        let trails = stage.answers.trails(stage.playback.playhead());
        let own = subject.zip(trails).and_then(|(animal, trails)| trails.of(animal.id));
        let path = stage.answers.route().map(|route| &route.path).or(own);
        let coming = path.map_or(&[][..], |path| path.during(frame..=frame + FRAMES_AHEAD));
        action.extend(coming.iter().map(|&at| (Rect::around(at, 0), 2)));
    }
    action
}

/// A measure of how much of the land's outline is in `area`, from 0 to 48.
fn land_in(world: &World, area: Rect) -> u32 {
    const ACROSS: i32 = 8;
    let width = (area.width() / ACROSS).max(1);
    let has_an_edge = |&column: &i32| {
        let strip = Rect { right: area.left + width - 1, ..area }.moved(column * width, 0);
        let top = Rect { bottom: strip.top, ..strip };
        world.terrain().touches(strip) && !world.terrain().is_land(top.centre())
    };
    6 * (0..ACROSS).filter(has_an_edge).count() as u32
}

fn pixels_under(area: Area, scene: Area, view: View) -> Rect {
    let dot =
        |at: Position| Point::new(2 * i32::from(at.x - scene.x), 4 * i32::from(at.y - scene.y));
    let end = dot(Position::new(area.right(), area.bottom()));
    view.pixels_at(dot(area.as_position())).union(view.pixels_at(end.moved(-1, -1)))
}
