//! The sheet of a match's settings, beside the whole map, on which they show at once.

mod setting;

use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use self::setting::{Setting, with_water};
use super::{Mode, Pointer, over_the_viewer};
use crate::document::{Change, Edition};
use crate::scene::ColourRole;
use crate::sim::Point;
use crate::tui::keys::argument::Way;
use crate::tui::keys::{Always, Context, Edit, Hint, Rows, Sheet};
use crate::tui::layers::{CommandResult, Selectable, Step};
use crate::tui::stage::{Focus, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

const NAME_COLUMNS: usize = 12;
const ARROW_COLUMNS: usize = 3;
const VALUE_COLUMNS: usize = 9;

#[derive(Default)]
pub struct SchemeSheet {
    /// A place in [`Setting::all`].
    selected: usize,
    /// The document's edition when the mouse went down to move the water.
    drag_began_on: Option<Edition>,
}

impl SchemeSheet {
    pub fn open(&mut self, _: &Stage) -> CommandResult {
        Ok(Step::Pause)
    }

    fn setting(&self) -> Setting {
        Setting::all()[self.selected]
    }

    /// Changes the setting in `row`, or else the selected one.
    pub fn turn(&mut self, stage: &Stage, (row, way): (Option<usize>, Way)) -> CommandResult {
        let row = row.unwrap_or(self.selected);
        let change = Setting::all()[row].turned(stage.replay(), way);
        let change = change.ok_or("It goes no further that way.")?;
        self.selected = row;
        Ok(Step::edit(change, ""))
    }

    /// A drag is one step of undo.
    fn move_water(&self, stage: &Stage, pixel: Point) -> Step {
        let replay = stage.replay();
        let scheme = with_water(replay, pixel.y.clamp(0, replay.terrain.height()));
        if scheme == replay.scheme {
            return Step::Stay;
        }
        let edit = Step::edit(Change::Scheme(scheme), "");
        let has_edited = self.drag_began_on.is_some_and(|it| it != stage.document().edition());
        if has_edited { edit.then(Step::JoinEdits) } else { edit }
    }

    /// "Water  ◄ row 560 ►". A click on the value is one on the arrow after it.
    fn write_row(&self, stage: &Stage, row: usize, setting: Setting, page: &mut Page) {
        let value = format!("{:^VALUE_COLUMNS$}", setting.value(stage.replay()));
        let name = Span::raw(padded(&setting.name(), NAME_COLUMNS));
        let arrow = |symbol| Span::styled(format!(" {symbol} "), ColourRole::Accent);
        let line = if row == self.selected {
            Line::styled(format!("{name} ◄ {value} ► "), ColourRole::Selected)
        } else {
            Line::from(vec![name, arrow('◄'), Span::raw(value), arrow('►')])
        };
        let whole = Area { height: 1, ..page.area };
        page.clickable(Rows::clicked(row), |page| page.line(line));
        let cells = |first: usize, count: usize| {
            Area { x: whole.x + first as u16, width: count as u16, ..whole }.intersection(whole)
        };
        let back = cells(NAME_COLUMNS, ARROW_COLUMNS);
        let on = cells(NAME_COLUMNS + ARROW_COLUMNS, VALUE_COLUMNS + ARROW_COLUMNS);
        page.clicks.add(back, Sheet::Turn((Some(row), Way::Back)));
        page.clicks.add(on, Sheet::Turn((Some(row), Way::On)));
    }
}

impl Selectable for SchemeSheet {
    fn place(&mut self, _: &Stage) -> CommandResult<(Option<usize>, usize)> {
        Ok((Some(self.selected), Setting::all().len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = index;
        Step::Stay
    }
}

impl Mode for SchemeSheet {
    fn name(&self) -> &'static str {
        "scheme"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Sheet, Context::Rows])
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> Option<CommandResult> {
        match pointer {
            Pointer::Press { pixel, secondary: false } if self.setting() == Setting::Water => {
                self.drag_began_on = Some(stage.document().edition());
                Some(Ok(self.move_water(stage, pixel)))
            }
            Pointer::Drag(pixel) => Some(Ok(self.move_water(stage, pixel))),
            _ => None,
        }
    }

    fn update(&mut self, stage: &Stage) -> Step {
        // Undoing an upgrade leaves a replay that has no scheme.
        if stage.replay().rules.is_older() { Step::Back } else { Step::Stay }
    }

    fn focus(&self, stage: &Stage) -> Focus {
        Focus { area: Some(stage.replay().terrain.bounds()), ..Focus::default() }
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        let turn = |way| Sheet::Turn((None, way));
        vec![
            Hint::new(Sheet::Close, "Done").primary(),
            Hint::pair(turn(Way::Back), "Change", turn(Way::On)),
            Hint::new(Edit::Undo, "Undo"),
            Hint::new(Always::Save, "Save"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("SCHEME", ColourRole::Accent)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        Some(Line::from(self.setting().meaning(stage.replay())).bold())
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        let settings = Setting::all();
        let has_room_for_headings = page.height() >= settings.len() + 2;
        if has_room_for_headings {
            page.text("Scheme", Style::new().bold());
        }
        let rows = page.height().max(1);
        let first = self.selected / rows * rows;
        let first_animal = settings.iter().position(|it| matches!(it, Setting::Animal(_)));
        for (row, setting) in settings.into_iter().enumerate().skip(first).take(rows) {
            if has_room_for_headings && Some(row) == first_animal {
                page.rule("your animals");
            }
            self.write_row(stage, row, setting, page);
        }
    }
}
