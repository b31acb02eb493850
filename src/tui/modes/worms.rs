//! Placing worms, moving them, and saying whose they are.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::shaping::off_the_map;
use super::{Mode, Pointer, over_the_viewer};
use crate::analysis::footing;
use crate::analysis::words::{Names, capitalised};
use crate::document::{Change, Edition};
use crate::replay::check_worm_name;
use crate::scene::{ColourRole, Pen, overlay};
use crate::sim::{Point, Rect, Side, Terrain, Worm};
use crate::tui::keys::argument::Animals;
use crate::tui::keys::input::Arrow;
use crate::tui::keys::worm_at::{WormAt, check_hp};
use crate::tui::keys::{Always, Context, Edit, Hint, Rows, Worms};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Selectable, Step};
use crate::tui::stage::{Focus, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

/// A worm that is placed by hand gets the first of these that is free.
const NAMES: [&str; 12] = [
    "Boggy", "Spadge", "Nobby", "Clod", "Wiggles", "Mulch", "Pip", "Squirm", "Loam", "Twiglet",
    "Bait", "Noodle",
];
/// The view starts with this much room round the worms and the aim.
const MARGIN_PX: i32 = 120;
/// A worm that is added by key comes this far from the last.
const SPACING_PX: i32 = 60;

#[derive(Default)]
pub struct Placing {
    selected: usize,
    /// What the view holds. It grows only to show the selected worm, so the land mostly stays put.
    area: Option<Rect>,
    /// The document's edition when the mouse went down on the selected worm.
    drag_began_on: Option<Edition>,
}

impl Placing {
    pub fn open(&mut self, stage: &Stage) -> CommandResult {
        let places = stage.replay().worms.iter().map(Worm::at).chain([stage.aim().at]);
        self.area = Rect::enclosing(places).map(|area| area.grown(MARGIN_PX));
        if stage.replay().worms.is_empty() {
            self.area = Some(stage.viewport.view().area());
        }
        // Worms are set as they are at the start, so that is what must be on show.
        Ok(if stage.world().released() > 0 { Step::Go(0) } else { Step::Pause })
    }

    fn selected<'a>(&self, stage: &'a Stage) -> CommandResult<&'a Worm> {
        let worm = stage.replay().worms.get(self.selected);
        worm.ok_or_else(|| {
            format!("There is no worm yet. Click the ground, or press {}.", Worms::Add)
        })
    }

    /// Replaces the selected worm by what `change` makes of it, and says how it now is.
    fn change(&self, stage: &Stage, change: impl FnOnce(&mut Worm)) -> CommandResult {
        let mut worm = self.selected(stage)?.clone();
        change(&mut worm);
        Ok(put(stage, self.selected, worm))
    }

    fn move_to(&self, stage: &Stage, pixel: Point) -> CommandResult {
        let at = ground_at(&stage.replay().terrain, pixel)?;
        Ok(match self.change(stage, |worm| *worm = worm.moved_to(at))? {
            Step::Edit(change, _) => Step::edit(change, ""),
            unchanged => unchanged,
        })
    }

    /// Sideways it follows the ground. Up and down, it goes to the next ground in its column.
    pub fn step(&self, stage: &Stage, arrow: Arrow, px: i32) -> CommandResult {
        let from = self.selected(stage)?.at();
        let terrain = &stage.replay().terrain;
        let (dx, dy) = arrow.delta();
        let beyond = |distance| from.moved(dx * distance, dy * distance);
        let is_on_the_map = |at: &Point| terrain.bounds().grown(1).contains(*at);
        let to = if dy == 0 {
            let is_further = |at: &Point| (at.x - from.x) * dx > 0;
            let mut columns = (px..).step_by(px as usize).map(beyond).take_while(is_on_the_map);
            columns.find_map(|at| footing::land_worm(terrain, at).filter(is_further))
        } else {
            (1..).map(beyond).take_while(is_on_the_map).find(|&at| Worm::can_stand_at(terrain, at))
        };
        self.move_to(stage, to.ok_or("There is no more ground that way.")?)
    }

    fn add(&mut self, stage: &Stage, pixel: Point) -> CommandResult {
        let worms = &stage.replay().worms;
        let mut worm = Worm::new(ground_at(&stage.replay().terrain, pixel)?, Worm::DEFAULT_HP);
        let is_free = |name: &&str| worms.iter().all(|worm| worm.name.as_deref() != Some(name));
        worm.name = NAMES.into_iter().find(is_free).map(Into::into);
        self.selected = worms.len();
        Ok(put(stage, worms.len(), worm))
    }

    /// Adds one on free ground beside the selected worm, or else ahead of the aim.
    pub fn add_nearby(&mut self, stage: &Stage) -> CommandResult {
        let aim = stage.aim();
        let from = self.selected(stage).map_or(aim.at, Worm::at);
        let terrain = &stage.replay().terrain;
        let offsets = (1..=16)
            .flat_map(|steps| [steps, -steps])
            .map(|it| it * SPACING_PX * aim.facing.sign());
        let mut places = offsets.filter_map(|dx| ground_at(terrain, from.moved(dx, 0)).ok());
        let free = places.find(|&at| worm_near(&stage.replay().worms, at, 8).is_none());
        self.add(stage, free.unwrap_or(from))
    }

    pub fn remove(&mut self, stage: &Stage) -> CommandResult {
        self.selected(stage)?;
        Ok(remove(stage, self.selected))
    }

    pub fn set_side(&mut self, stage: &Stage, side: Side) -> CommandResult {
        self.change(stage, |worm| worm.side = side)
    }

    fn selected_name(&self, stage: &Stage) -> CommandResult<String> {
        self.selected(stage)?;
        Ok(Names::of(&stage.replay().worms).worm(self.selected))
    }

    pub fn set_name(&mut self, stage: &Stage, name: Option<String>) -> CommandResult {
        let Some(name) = name else {
            let question = format!("A new name for {}", self.selected_name(stage)?);
            return Ok(Prompt::ask(&question, "Enter alone leaves it nameless", Worms::Name).open());
        };
        let name = checked_name(&name)?;
        self.change(stage, |worm| worm.name = name)
    }

    pub fn set_hp(&mut self, stage: &Stage, hp: Option<usize>) -> CommandResult {
        let Some(hp) = hp else {
            let question = format!("The hp of {}", self.selected_name(stage)?);
            let advice = format!("now {}", self.selected(stage)?.hp);
            return Ok(Prompt::ask(&question, advice, Worms::Hp).open());
        };
        let hp = check_hp(hp)?;
        self.change(stage, |worm| worm.hp = hp)
    }

    fn press(&mut self, stage: &Stage, pixel: Point) -> CommandResult {
        // The mouse's cells are coarse, so a worm within a cell is what was meant.
        let reach_px = stage.viewport.view().zoom.px_in(3);
        let worms = &stage.replay().worms;
        let on_show =
            worm_near(stage.world().worms(), pixel, reach_px).filter(|&it| it < worms.len());
        let step = match on_show.or_else(|| worm_near(worms, pixel, reach_px)) {
            Some(index) => {
                self.selected = index;
                Step::Stay
            }
            None => self.add(stage, pixel)?,
        };
        self.drag_began_on = Some(stage.document().edition());
        Ok(step)
    }

    /// A drag is one step of undo. Over water or off the map, the worm waits where it was.
    fn drag(&self, stage: &Stage, pixel: Point) -> Step {
        let has_edited = self.drag_began_on.is_some_and(|it| it != stage.document().edition());
        match self.move_to(stage, pixel) {
            Ok(edit @ Step::Edit(..)) if has_edited => edit.then(Step::JoinEdits),
            Ok(step) => step,
            Err(_) => Step::Stay,
        }
    }

    fn write_row(&self, stage: &Stage, index: usize, page: &mut Page) {
        const FIGURE_COLUMNS: usize = 15;
        let worms = &stage.replay().worms;
        let Worm { hp, side, .. } = worms[index];
        let name =
            padded(&Names::of(worms).worm(index), page.width().saturating_sub(FIGURE_COLUMNS));
        let text = padded(&format!("{name} {hp:>4} hp {}", side.name()), page.width());
        let style = if index == self.selected { ColourRole::Selected } else { colour_of(side) };
        page.clickable(Rows::clicked(index), |page| page.line(Line::styled(text, style)));
    }
}

impl Selectable for Placing {
    fn place(&mut self, stage: &Stage) -> CommandResult<(Option<usize>, usize)> {
        self.selected(stage)?;
        Ok((Some(self.selected), stage.replay().worms.len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = index;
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
            Pointer::Press { secondary: true, .. } => None,
            Pointer::Press { pixel, .. } => Some(self.press(stage, pixel)),
            Pointer::Drag(pixel) => Some(Ok(self.drag(stage, pixel))),
        }
    }

    fn update(&mut self, stage: &Stage) -> Step {
        self.selected = self.selected.min(stage.replay().worms.len().saturating_sub(1));
        // A worm can land on ground that is out of view.
        if let Some((area, worm)) = self.area.zip(self.selected(stage).ok())
            && area.union(worm.mask()) != area
        {
            self.area = Some(area.union(worm.mask().grown(MARGIN_PX / 2)));
        }
        Step::Stay
    }

    fn focus(&self, _: &Stage) -> Focus {
        Focus { area: self.area, ..Focus::default() }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let has_enemy = stage.replay().worms.iter().any(|worm| !worm.side.is_own());
        let best = Hint::new(Edit::Plan(Some(Animals::All)), "Find the best shot").primary();
        let rest = [
            Hint::new(Worms::Close, "Done"),
            Hint::new(Edit::Undo, "Undo"),
            Hint::new(Always::Save, "Save"),
            Hint::pair(Worms::Move(Arrow::Left), "Move", Worms::Move(Arrow::Right)),
        ];
        has_enemy.then_some(best).into_iter().chain(rest).collect()
    }

    fn toolbar(&self, stage: &Stage) -> Vec<Hint> {
        let add = Hint::new(Worms::Add, "Add");
        let Ok(worm) = self.selected(stage) else { return vec![add] };
        let side = |side: Side| {
            Hint::new(Worms::Side(side), capitalised(side.name())).primary_if(side == worm.side)
        };
        let rest = [
            Hint::new(Worms::Name(None), "Name"),
            Hint::new(Worms::Hp(None), "Hp"),
            Hint::new(Worms::Delete, "Remove"),
            add,
        ];
        Side::ALL.map(side).into_iter().chain(rest).collect()
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("WORMS", ColourRole::Accent)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        let words = match stage.replay().worms.len() {
            0 => "Click where a worm stands.",
            _ => "Click the ground to add a worm. Click one to change it, or drag it.",
        };
        Some(Line::from(words).bold())
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Full
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        let worms = &stage.replay().worms;
        page.text("Worms", Style::new().bold());
        let rows = page.height().max(1);
        let first = self.selected / rows * rows;
        for index in (first..worms.len()).take(rows) {
            self.write_row(stage, index, page);
        }
        let advice = match worms.iter().any(|worm| worm.side == Side::Me) {
            _ if worms.is_empty() => "None yet. A worm lands on the ground under your click.",
            false => {
                "Make your own worm Me, and its team-mates friends. Harm to them then counts against a shot."
            }
            true => "Shots start from Me, or from ground that it can walk to.",
        };
        page.skip(1);
        page.text(advice, ColourRole::Muted);
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        if let Some(aim) = stage.recording_aim().filter(|_| !stage.world().has_animals()) {
            overlay::aim(pen, &aim, stage.world().refusal_of(&aim).is_none());
        }
        if let Ok(worm) = self.selected(stage) {
            pen.outline(worm.mask().grown(pen.view.zoom.px_in(2)), ColourRole::Accent);
        }
    }
}

fn colour_of(side: Side) -> ColourRole {
    match side {
        Side::Enemy => ColourRole::Worm,
        Side::Friend => ColourRole::Friend,
        Side::Me => ColourRole::Me,
    }
}

/// The nearest of the worms that are within `px` of `at`.
fn worm_near(worms: &[Worm], at: Point, px: i32) -> Option<usize> {
    let near = worms.iter().enumerate().filter(|(_, worm)| worm.mask().grown(px).contains(at));
    near.min_by_key(|(_, worm)| worm.mask().centre().steps_to(at)).map(|(index, _)| index)
}

/// Where a worm that is put at `pixel` comes to stand.
fn ground_at(terrain: &Terrain, pixel: Point) -> CommandResult<Point> {
    if !(0..terrain.width()).contains(&pixel.x) {
        return Err(off_the_map(pixel, terrain));
    }
    Ok(footing::land_worm(terrain, pixel)
        .ok_or("There is no ground there for a worm to stand on.")?)
}

fn checked_name(name: &str) -> CommandResult<Option<std::sync::Arc<str>>> {
    check_worm_name(name).map_err(|error| error.summary())?;
    Ok((!name.is_empty()).then(|| name.into()))
}

/// Adds or changes the worm that `:worm` asks for. Returns its index, and the edit.
pub fn put_as_typed(stage: &Stage, typed: &WormAt) -> CommandResult<(usize, Step)> {
    let worms = &stage.replay().worms;
    let ground = ground_at(&stage.replay().terrain, typed.at);
    let there =
        worm_near(worms, typed.at, 2).or_else(|| worm_near(worms, *ground.as_ref().ok()?, 0));
    let mut worm = match there {
        Some(index) => worms[index].clone(),
        None => Worm::new(ground?, Worm::DEFAULT_HP),
    };
    worm.hp = typed.hp.unwrap_or(worm.hp);
    worm.side = typed.side.unwrap_or(worm.side);
    if let Some(name) = &typed.name {
        worm.name = checked_name(name)?;
    }
    let index = there.unwrap_or(worms.len());
    Ok((index, put(stage, index, worm)))
}

/// Makes `worm` the one at `index`, or adds it if that is past the end. An earlier `Me` becomes a
/// friend of a new one.
fn put(stage: &Stage, index: usize, worm: Worm) -> Step {
    let mut worms = stage.replay().worms.clone();
    if worms.get(index) == Some(&worm) {
        return Step::Stay;
    }
    let what = match worm.side {
        Side::Enemy => "an enemy",
        Side::Friend => "a friend",
        Side::Me => "your own worm",
    };
    if worm.side == Side::Me {
        for other in worms.iter_mut().filter(|other| other.side == Side::Me) {
            other.side = Side::Friend;
        }
    }
    let hp = worm.hp;
    let is_nameless_me = worm.side == Side::Me && worm.name.is_none();
    match worms.get_mut(index) {
        Some(old) => *old = worm,
        None => worms.push(worm),
    }
    let name = if is_nameless_me { "That".into() } else { Names::of(&worms).worm(index) };
    Step::edit(Change::Worms(worms), format!("{name} is {what}, with {hp} hp."))
}

fn remove(stage: &Stage, index: usize) -> Step {
    let mut worms = stage.replay().worms.clone();
    let said = format!("Removed {}.", Names::of(&worms).worm(index));
    worms.remove(index);
    Step::edit(Change::Worms(worms), said)
}

/// Removes the worm at `at`, or else puts one on the ground there.
pub fn toggle(stage: &Stage, at: Point) -> CommandResult {
    stage.check_caught_up()?;
    match worm_near(stage.world().worms(), at, 2) {
        Some(index) => Ok(remove(stage, index)),
        None => Ok(put_as_typed(stage, &WormAt { at, hp: None, side: None, name: None })?.1),
    }
}
