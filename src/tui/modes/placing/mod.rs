//! Placing worms, mines and drums, moving them, and saying whose the worms are.

mod panel;
mod piece;
pub mod worms;

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use self::piece::{Piece, can_stand_at, ground_at};
use super::{Mode, Pointer, over_the_viewer};
use crate::analysis::words::capitalised;
use crate::document::{Change, Edition};
use crate::scene::{ColourRole, Pen, overlay};
use crate::sim::{Point, Rect, Side, Worm};
use crate::tui::keys::argument::{Animals, PieceKind, Zooming};
use crate::tui::keys::input::Arrow;
use crate::tui::keys::worm_at::check_hp;
use crate::tui::keys::{Always, Context, Edit, Hint, Look, Worms};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Selectable, Step};
use crate::tui::stage::{Focus, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;

/// The view starts with this much room round the pieces and the aim.
const MARGIN_PX: i32 = 120;
/// A piece that is added by key comes this far from the last.
const SPACING_PX: i32 = 60;

#[derive(Default)]
pub struct Placing {
    selected: Piece,
    /// What a click on the ground adds.
    adds: PieceKind,
    /// What the view holds. It grows only to show the selected piece, so the land mostly stays put.
    area: Option<Rect>,
    /// The document's edition when the mouse went down on the selected piece.
    drag_began_on: Option<Edition>,
}

impl Placing {
    pub fn open(&mut self, stage: &Stage, adds: PieceKind) -> CommandResult {
        self.choose_kind(stage, adds)?;
        let replay = stage.replay();
        self.selected = Piece::worm(replay.me().unwrap_or(0));
        let places = Piece::all(replay).filter_map(|piece| piece.at(replay));
        self.area = match Rect::enclosing(places) {
            Some(area) => Some(area.union(Rect::around(stage.aim().at, 0)).grown(MARGIN_PX)),
            None => Some(stage.viewport.view().area()),
        };
        // Pieces are set as they are at the start, so that is what must be on show.
        Ok(if stage.frame() > 0 && !replay.inputs.is_empty() { Step::Go(0) } else { Step::Pause })
    }

    pub fn choose_kind(&mut self, stage: &Stage, kind: PieceKind) -> CommandResult {
        if kind != PieceKind::Worm && stage.replay().rules.is_older() {
            let kind = kind.name();
            return Err(format!(
                "This older replay can't have {kind}s. Upgrade it first, in the menu."
            ));
        }
        self.adds = kind;
        Ok(Step::Stay)
    }

    pub fn select_worm(&mut self, index: usize) {
        self.selected = Piece::worm(index);
    }

    /// Where the selected piece stands.
    fn selected_place(&self, stage: &Stage) -> CommandResult<Point> {
        self.selected.at(stage.replay()).ok_or_else(|| {
            format!("Nothing is placed yet. Click the ground, or press {}.", Worms::Add)
        })
    }

    fn selected_worm<'a>(&self, stage: &'a Stage) -> CommandResult<&'a Worm> {
        self.selected_place(stage)?;
        match self.selected.kind {
            PieceKind::Worm => Ok(&stage.replay().worms[self.selected.index]),
            other => Err(format!("That is for a worm, and this is a {}.", other.name())),
        }
    }

    /// Replaces the selected worm by what `change` makes of it, and says how it now is.
    fn change_worm(&self, stage: &Stage, change: impl FnOnce(&mut Worm)) -> CommandResult {
        let mut worm = self.selected_worm(stage)?.clone();
        change(&mut worm);
        Ok(worms::put(stage, self.selected.index, worm))
    }

    fn move_to(&self, stage: &Stage, pixel: Point) -> CommandResult {
        let replay = stage.replay();
        let to = ground_at(&replay.terrain_in_play(), self.selected.kind, pixel)?;
        if to == self.selected_place(stage)? {
            return Ok(Step::Stay);
        }
        Ok(Step::edit(self.selected.moved_to(replay, to), ""))
    }

    /// Sideways it follows the ground. Up and down, it goes to the next ground in its column.
    pub fn step(&self, stage: &Stage, arrow: Arrow, px: i32) -> CommandResult {
        let from = self.selected_place(stage)?;
        let kind = self.selected.kind;
        let terrain = &stage.replay().terrain_in_play();
        let (dx, dy) = arrow.delta();
        let beyond = |distance| from.moved(dx * distance, dy * distance);
        let is_on_the_map = |at: &Point| terrain.bounds().grown(1).contains(*at);
        let to = if dy == 0 {
            let is_further = |at: &Point| (at.x - from.x) * dx > 0;
            let mut columns = (px..).step_by(px as usize).map(beyond).take_while(is_on_the_map);
            columns.find_map(|at| ground_at(terrain, kind, at).ok().filter(is_further))
        } else {
            let mut rows = (1..).map(beyond).take_while(is_on_the_map);
            rows.find(|&at| can_stand_at(terrain, kind, at))
        };
        self.move_to(stage, to.ok_or("There is no more ground that way.")?)
    }

    fn add(&mut self, stage: &Stage, pixel: Point) -> CommandResult {
        let replay = stage.replay();
        let at = ground_at(&replay.terrain_in_play(), self.adds, pixel)?;
        self.selected = Piece { kind: self.adds, index: piece::count(replay, self.adds) };
        Ok(match self.adds {
            PieceKind::Worm => worms::add(stage, at),
            PieceKind::Hazard(kind) => {
                let places = [replay.hazards(kind), &[at]].concat();
                Step::edit(Change::Hazards(kind, places), format!("Placed a {}.", kind.name()))
            }
        })
    }

    /// Adds one on free ground beside the selected piece, or else ahead of the aim.
    pub fn add_nearby(&mut self, stage: &Stage) -> CommandResult {
        let aim = stage.aim();
        let from = self.selected_place(stage).unwrap_or(aim.at);
        let terrain = &stage.replay().terrain_in_play();
        let steps = (1..=16).flat_map(|steps| [steps, -steps]);
        let pixels = steps.map(|steps| from.moved(steps * SPACING_PX * aim.facing.sign(), 0));
        let mut places = pixels.filter_map(|pixel| ground_at(terrain, self.adds, pixel).ok());
        let free = places.find(|&at| Piece::near(stage.replay(), at, 8).is_none());
        self.add(stage, free.unwrap_or(from))
    }

    pub fn remove(&mut self, stage: &Stage) -> CommandResult {
        self.selected_place(stage)?;
        let said = format!("Removed {}.", self.selected.name(stage.replay()));
        Ok(Step::edit(self.selected.removed(stage.replay()), said))
    }

    pub fn set_side(&mut self, stage: &Stage, side: Side) -> CommandResult {
        self.change_worm(stage, |worm| worm.side = side)
    }

    pub fn swap_sides(&mut self, stage: &Stage) -> CommandResult {
        worms::swap_sides(stage)
    }

    pub fn set_name(&mut self, stage: &Stage, name: Option<String>) -> CommandResult {
        self.selected_worm(stage)?;
        let Some(name) = name else {
            let question = format!("A new name for {}", self.selected.name(stage.replay()));
            return Ok(Prompt::ask(&question, "Enter alone leaves it nameless", Worms::Name).open());
        };
        let name = worms::checked_name(&name)?;
        self.change_worm(stage, |worm| worm.name = name)
    }

    pub fn set_hp(&mut self, stage: &Stage, hp: Option<usize>) -> CommandResult {
        let worm = self.selected_worm(stage)?;
        let Some(hp) = hp else {
            let question = format!("The hp of {}", self.selected.name(stage.replay()));
            let advice = format!("now {}", worms::shown_hp(worm));
            return Ok(Prompt::ask(&question, advice, Worms::Hp).open());
        };
        let hp = check_hp(hp)?;
        self.change_worm(stage, |worm| worms::set_hp(worm, hp))
    }

    fn press(&mut self, stage: &Stage, pixel: Point) -> CommandResult {
        // The mouse's cells are coarse, so a piece within a cell is what was meant.
        let reach_px = stage.viewport.view().zoom.px_in(3);
        let replay = stage.replay();
        // A release on this frame may have moved a worm from where it starts.
        let moved = worms::near(stage.world().worms(), pixel, reach_px).map(Piece::worm);
        let moved = moved.filter(|piece| piece.at(replay).is_some());
        let step = match Piece::near(replay, pixel, reach_px).or(moved) {
            Some(piece) => {
                self.selected = piece;
                Step::Stay
            }
            None => self.add(stage, pixel)?,
        };
        self.drag_began_on = Some(stage.document().edition());
        Ok(step)
    }

    /// A drag is one step of undo. Over water or off the map, the piece waits where it was.
    fn drag(&self, stage: &Stage, pixel: Point) -> Step {
        let has_edited = self.drag_began_on.is_some_and(|it| it != stage.document().edition());
        match self.move_to(stage, pixel) {
            Ok(edit @ Step::Edit(..)) if has_edited => edit.then(Step::JoinEdits),
            Ok(step) => step,
            Err(_) => Step::Stay,
        }
    }

    /// After a removal or an undo, selects the last of the same kind, or else whatever is left.
    fn keep_a_selection(&mut self, stage: &Stage) {
        let replay = stage.replay();
        match piece::count(replay, self.selected.kind).checked_sub(1) {
            Some(last) => self.selected.index = self.selected.index.min(last),
            None => self.selected = Piece::all(replay).last().unwrap_or_default(),
        }
    }
}

impl Selectable for Placing {
    fn place(&mut self, stage: &Stage) -> CommandResult<(Option<usize>, usize)> {
        self.selected_place(stage)?;
        let row = Piece::all(stage.replay()).position(|piece| piece == self.selected);
        Ok((row, Piece::all(stage.replay()).count()))
    }

    fn select(&mut self, stage: &Stage, row: usize) -> Step {
        self.selected = Piece::all(stage.replay()).nth(row).unwrap_or(self.selected);
        Step::Stay
    }
}

impl Mode for Placing {
    fn name(&self) -> &'static str {
        "worms"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Worms, Context::Rows])
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> Option<CommandResult> {
        match pointer {
            Pointer::Press { pixel, secondary: false } => Some(self.press(stage, pixel)),
            Pointer::Drag(pixel) => Some(Ok(self.drag(stage, pixel))),
            _ => None,
        }
    }

    fn update(&mut self, stage: &Stage) -> Step {
        self.keep_a_selection(stage);
        // Undoing an upgrade leaves a replay that can hold only worms.
        if stage.replay().rules.is_older() {
            self.adds = PieceKind::Worm;
        }
        // A piece can land on ground that is out of view.
        if let Some((area, mask)) = self.area.zip(self.selected.mask(stage.replay()))
            && area.union(mask) != area
        {
            self.area = Some(area.union(mask.grown(MARGIN_PX / 2)));
        }
        Step::Stay
    }

    fn focus(&self, _: &Stage) -> Focus {
        Focus { area: self.area, hides_release: true, ..Focus::default() }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let has_enemy = stage.replay().worms.iter().any(|worm| !worm.side.is_own());
        let best = Hint::new(Edit::Plan(Some(Animals::All)), "Find the best shot").primary();
        let rest = [
            Hint::new(Worms::Close, "Done"),
            Hint::new(Edit::Undo, "Undo"),
            Hint::new(Look::Zoom(Zooming::All), "Whole map"),
            Hint::new(Always::Save, "Save"),
            Hint::pair(Worms::Move(Arrow::Left), "Move", Worms::Move(Arrow::Right)),
        ];
        has_enemy.then_some(best).into_iter().chain(rest).collect()
    }

    fn toolbar(&self, stage: &Stage) -> Vec<Hint> {
        let mut buttons = Vec::new();
        if let Ok(worm) = self.selected_worm(stage) {
            for side in Side::ALL {
                let button = Hint::new(Worms::Side(side), capitalised(side.name()));
                buttons.push(button.primary_if(side == worm.side));
            }
            buttons.push(Hint::new(Worms::Name(None), "Name"));
            buttons.push(Hint::new(Worms::Hp(None), "Hp"));
        }
        if self.selected_place(stage).is_ok() {
            buttons.push(Hint::new(Worms::Delete, "Remove"));
        }
        buttons.push(Hint::new(Worms::Add, "Add"));
        if worms::has_teams(&stage.replay().worms) {
            buttons.push(Hint::new(Worms::Swap, "Swap sides"));
        }
        buttons
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("PLACE", ColourRole::Accent)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        let replay = stage.replay();
        let kind = self.adds.name();
        let starts_a_turn =
            stage.document().provenance().is_next_turn() && replay.inputs.is_empty();
        let words = if starts_a_turn && self.adds == PieceKind::Worm {
            "Who shoots? Click a worm, then Me. Drag worms to where they really landed.".into()
        } else if piece::count(replay, self.adds) == 0 {
            format!("Click where a {kind} stands.")
        } else {
            format!("Click the ground to add a {kind}. Click one to change it, or drag it.")
        };
        Some(Line::from(words).bold())
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Full
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        panel::draw(stage.replay(), self.selected, self.adds, page);
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        // With a `Me`, the aim is wherever that stands.
        let is_free = !stage.world().has_animals() && stage.replay().me().is_none();
        if let Some(aim) = stage.recording_aim().filter(|_| is_free) {
            overlay::aim(pen, &aim, stage.world().refusal_of(&aim).is_none());
        }
        if let Some(mask) = self.selected.mask(stage.replay()) {
            pen.outline(mask.grown(pen.view.zoom.px_in(2)), ColourRole::Accent);
        }
    }
}
