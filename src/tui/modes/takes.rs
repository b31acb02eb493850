//! The list of takes, each with its Space frames, its damage and its odds.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::panels::{damage_style, row_at};
use super::{Mode, Next, Pointer, over_the_viewer};
use crate::analysis::{Shot, ShotOutcome, TakeOdds, percent};
use crate::job::Job;
use crate::replay::{List, Take};
use crate::scene::{ColourRole, ghost_colour};
use crate::sim::{Input, Rules, Target};
use crate::tui::keys::{Action, Context, Edit, Hint, TakeList, Takes, argument};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{Done, Step};
use crate::tui::player::{Focus, Player};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::text::{draw_lines, padded, take_rows, write, write_lines, write_rule};

const ODDS_SEEDS: u64 = 100;
/// For the selected take, under the list.
const DETAIL_ROWS: u16 = 7;

#[derive(Default)]
pub struct TakePanel {
    selected: usize,
    /// What the figures hold for.
    setting: Option<(u64, Rules, Vec<Target>)>,
    figures: Vec<Figures>,
    working: Option<Job<Figures>>,
    /// Where the list was drawn, and its first take.
    drawn: (Area, usize),
}

#[derive(Clone)]
struct Figures {
    inputs: List<Input>,
    damage: u64,
    /// Of its last animal.
    outcome: Option<ShotOutcome>,
    /// Once they have been worked out, which is after every take's damage.
    odds: Option<Option<Arc<TakeOdds>>>,
}

impl TakePanel {
    fn selected<'a>(&self, player: &'a Player) -> &'a Take {
        let takes = player.document.takes();
        &takes[self.selected.min(takes.len() - 1)]
    }

    fn select(&mut self, player: &Player, name: &str) {
        self.selected = player.document.takes().iter().position(|it| it.name == name).unwrap_or(0);
    }

    fn figures(&self, take: &Take) -> Option<&Figures> {
        self.figures.iter().find(|figures| figures.inputs.is(&take.inputs))
    }

    fn next_job(&self, player: &Player) -> Option<Job<Figures>> {
        let (takes, document) = (player.document.takes(), &player.document);
        if let Some(take) = takes.iter().find(|take| self.figures(take).is_none()) {
            let (timeline, inputs) = (document.timeline_of(take), take.inputs.clone());
            return Some(Job::start(move |job| {
                let timeline = timeline.for_job(job);
                timeline.index_all();
                let outcome = Shot::last(&timeline, job).and_then(|shot| shot.outcome(job));
                Figures { inputs, damage: timeline.damage().unwrap_or(0), outcome, odds: None }
            }));
        }
        let lacks_odds =
            |take: &'_ Take| self.figures(take).filter(|it| it.odds.is_none()).cloned();
        let (take, figures) = takes.iter().find_map(|take| Some((take, lacks_odds(take)?)))?;
        let timeline =
            Some(document.timeline_of(take)).filter(|it| !it.replay().targets.is_empty());
        Some(Job::start(player.rationed(move |job| {
            let odds = timeline.and_then(|it| TakeOdds::of(&it.for_job(job), ODDS_SEEDS, job));
            Figures { odds: Some(odds.map(Arc::new)), ..figures }
        })))
    }

    fn row(&self, player: &Player, take: &Take, widths: [usize; 2]) -> Line<'static> {
        let figures = self.figures(take);
        let presses = figures.and_then(|it| it.outcome.as_ref()).map(|outcome| {
            outcome.presses.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
        });
        let figures = figures.filter(|_| !player.settings.hides_future);
        let odds = match figures.map(|figures| &figures.odds) {
            Some(Some(Some(odds))) => percent(odds.recorded.hit()),
            Some(None) => "…".into(),
            _ => String::new(),
        };
        let ghost = player.ghosts.list.iter().position(|ghost| ghost.take.name == take.name);
        let (marker, style) = match ghost {
            _ if take.name == player.replay().take => ("►", Style::new().bold()),
            Some(index) => ("○", ghost_colour(index).style()),
            None => (" ", Style::new()),
        };
        let damage = figures.map(|figures| figures.damage);
        let line = Line::from_iter([
            Span::styled(format!("{marker}{} ", padded(&take.name, widths[0])), style),
            Span::raw(padded(&presses.unwrap_or_default(), widths[1])),
            Span::styled(
                format!("{:>4}", damage.map_or(String::new(), |it| it.to_string())),
                damage_style(damage.unwrap_or(0)),
            ),
            Span::raw(format!("{odds:>5}")),
        ]);
        match take.name == self.selected(player).name {
            true => Span::styled(line.to_string(), Style::new().reversed()).into(),
            false => line,
        }
    }

    fn write_details(&self, player: &Player, area: &mut Area, buffer: &mut Buffer) {
        let (take, faint) = (self.selected(player), ColourRole::Muted);
        let is_main = take.name == player.document.takes()[0].name;
        write_rule(if is_main { "the main take" } else { "this take" }, area, buffer);
        let figures = self.figures(take).filter(|_| !player.settings.hides_future);
        if let Some(outcome) = figures.and_then(|figures| figures.outcome.as_ref()) {
            write(&outcome.words(player.replay().targets.len()), Style::new(), area, buffer);
        }
        if let Some(Some(odds)) = figures.and_then(|figures| figures.odds.as_ref()) {
            write(
                &format!("watching: {}", odds.watched.score().words()),
                Style::new(),
                area,
                buffer,
            );
        }
        if player.document.is_automatic(take) {
            write(&format!("not saved until {} names it", TakeList::Rename), faint, area, buffer);
        } else if player.document.takes().len() == 1 {
            write(
                &format!(
                    "{} NAME keeps a copy. Tries that you record over come here too.",
                    Takes::Keep
                ),
                faint,
                area,
                buffer,
            );
        }
    }
}

impl Mode for TakePanel {
    fn name(&self) -> &'static str {
        "takes"
    }

    fn contexts(&self, _: &Player) -> Vec<Context> {
        over_the_viewer(&[Context::TakeList])
    }

    fn enter(&mut self, player: &mut Player, _: Action, _: Option<&str>) -> Done<()> {
        self.select(player, &player.replay().take);
        Ok(())
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<Next> {
        let Action::TakeList(own) = action else {
            return if action == Takes::Panel.into() { Ok(Next::Back) } else { Next::PASS };
        };
        let (name, last) = (self.selected(player).name.clone(), player.document.takes().len() - 1);
        match (own, argument) {
            (TakeList::Close, _) => return Ok(Next::Back),
            (TakeList::Select, _) => {
                self.selected = self
                    .selected
                    .min(last)
                    .saturating_add_signed(argument::number(argument)?)
                    .min(last);
            }
            (TakeList::Switch, _) => return Ok(Next::Step(Step::run(Takes::Show, name))),
            (TakeList::Ghost, _) => player.toggle_ghost(Some(&name))?,
            (TakeList::Delete, _) => return Ok(Next::Step(Step::run(Takes::Drop, name))),
            (TakeList::Rename, None) => {
                return Ok(Next::Step(
                    Prompt::for_action(action, "Name", format!("for the take `{name}`"))
                        .ask(player),
                ));
            }
            (TakeList::Rename, Some(to)) => {
                player.rename_take(name, to)?;
                self.select(player, to);
            }
            (TakeList::Main, _) => {
                player.make_main(name)?;
                self.selected = 0;
            }
        }
        Next::STAY
    }

    fn point(&mut self, player: &mut Player, pointer: Pointer) -> Done<Next> {
        match pointer {
            Pointer::PanelWheel { up } => {
                Ok(Next::Step(Step::run(TakeList::Select, if up { "-1" } else { "1" })))
            }
            Pointer::PanelClick(at) => match row_at(self.drawn.0, at).map(|row| self.drawn.1 + row)
            {
                Some(index) if index < player.document.takes().len() => {
                    self.selected = index;
                    Ok(Next::Step(Step::Run(TakeList::Switch.into(), None)))
                }
                _ => Next::STAY,
            },
            _ => Next::PASS,
        }
    }

    fn update(&mut self, player: &mut Player) -> bool {
        let (replay, takes) = (player.replay(), player.document.takes());
        let setting = Some((replay.seed, replay.rules, replay.targets.clone()));
        if self.setting != setting {
            (self.setting, self.figures, self.working) = (setting, Vec::new(), None);
        }
        self.figures.retain(|figures| takes.iter().any(|take| take.inputs.is(&figures.inputs)));
        if let Some(figures) = Job::finish(&mut self.working) {
            self.figures.retain(|old| !old.inputs.is(&figures.inputs));
            self.figures.push(figures);
            player.needs_drawing = true;
        }
        if self.working.is_none() {
            self.working = self.next_job(player);
        }
        self.working.is_some()
    }

    fn focus(&self, _: &Player) -> Focus {
        Focus::default()
    }

    fn hints(&self, _: &Player) -> Vec<Hint> {
        vec![
            (TakeList::Switch.into(), 1, "switch"),
            (TakeList::Ghost.into(), 1, "ghost"),
            (TakeList::Rename.into(), 1, "name"),
            (TakeList::Main.into(), 1, "main"),
            (TakeList::Delete.into(), 1, "delete"),
            (TakeList::Close.into(), 1, "close"),
            (TakeList::Select.into(), 2, "select"),
            (Edit::Undo.into(), 1, "undo"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("TAKES", ColourRole::Ghost)
    }

    fn panel(&self, _: &Player) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&mut self, player: &Player, mut area: Area, buffer: &mut Buffer) {
        let (takes, room) = (player.document.takes(), usize::from(area.width).saturating_sub(11));
        let widths = [room * 9 / 17, room - room * 9 / 17];
        let heading =
            format!(" {} {}  hp odds", padded("take", widths[0]), padded("Space at", widths[1]));
        write_lines(vec![Line::styled(heading, ColourRole::Muted)], &mut area, buffer);
        let rows =
            if area.height > DETAIL_ROWS + 3 { area.height - DETAIL_ROWS } else { area.height };
        let list = take_rows(&mut area, takes.len().min(rows.into()));
        let first = page_start(self.selected.min(takes.len() - 1), list.height);
        draw_lines(takes[first..].iter().map(|take| self.row(player, take, widths)), list, buffer);
        self.drawn = (list, first);
        self.write_details(player, &mut area, buffer);
    }
}
