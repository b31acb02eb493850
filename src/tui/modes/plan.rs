//! Where to stand: the ground tinted by what a release from there is worth, and the best spots.

use std::sync::mpsc::{self, Receiver};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::panels::row_at;
use super::{Mode, Next, Pointer, over_the_viewer};
use crate::analysis::percent;
use crate::analysis::plan::{self, Search, Winner};
use crate::scene::{Camera, ColourRole, Pen, overlay};
use crate::sim::{Kind, Point};
use crate::tui::keys::{Action, Context, Edit, Hint, Plan, argument};
use crate::tui::layers::{Done, Step};
use crate::tui::player::{Focus, Memo, Player};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::text::{draw_lines, padded, take_rows, write, write_lines, write_rule};

const SEEDS: u64 = 200;
/// About as far as a worm gets in a turn.
const NEAR_PX: i32 = 200;

/// The timeline's revision, the frame, the animal, the target, and the point to keep near;
/// `None` is any, or all.
type Key = (u64, u32, Option<Kind>, Option<usize>, Option<Point>);

#[derive(Default)]
pub struct Planning {
    animal: Option<Kind>,
    target: Option<usize>,
    near: Option<Point>,
    selected: usize,
    search: Memo<Key, Tinted>,
    previews: Option<Receiver<Tinted>>,
    preview: Option<Tinted>,
    /// As it was before the whole map was shown.
    camera: Option<Camera>,
    list: Area,
}

struct Tinted {
    plan: plan::Plan,
    ground: Vec<(Point, usize)>,
}

impl Planning {
    fn latest(&self) -> Option<&Tinted> {
        self.search.get().or(self.preview.as_ref())
    }

    fn winners(&self) -> &[Winner] {
        self.search.get().map_or(&[], |tinted| &tinted.plan.winners)
    }

    fn write_legend(&self, area: &mut Area, buffer: &mut Buffer) {
        let Some(Tinted { plan, .. }) = self.latest().filter(|tinted| !tinted.ground.is_empty())
        else {
            return;
        };
        let steps = (0..).zip(plan.levels_hp()).flat_map(|(level, hp)| {
            let (bar, colour) = overlay::ground_bar(level);
            [Span::styled(bar, colour), Span::raw(format!(" {hp}+  "))]
        });
        write_rule("mean hp from there", area, buffer);
        write_lines(vec![steps.collect()], area, buffer);
    }
}

impl Mode for Planning {
    fn name(&self) -> &'static str {
        "plan"
    }

    fn contexts(&self, _: &Player) -> Vec<Context> {
        over_the_viewer(&[Context::Plan])
    }

    fn enter(&mut self, player: &mut Player, _: Action, argument: Option<&str>) -> Done<()> {
        player.check_future_is_shown()?;
        if !player.world().targets().iter().any(|target| target.is_alive()) {
            return Err(format!(
                "There is no target to plan for. {} X,Y places one.",
                Edit::Target
            ));
        }
        self.animal = match argument {
            Some("all") => None,
            Some(_) => Some(argument::animal(argument)?),
            None => Some(player.aim().kind),
        };
        player.pause_on_seen_frame();
        self.resume(player);
        Ok(())
    }

    fn resume(&mut self, player: &mut Player) {
        self.camera.get_or_insert_with(|| player.scene.follower.camera.clone());
        player.show_whole_map();
    }

    fn leave(&mut self, player: &mut Player) {
        if let Some(camera) = self.camera.take() {
            player.scene.follower.camera = camera;
            player.scene.follower.reframe();
        }
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<Next> {
        let Action::Plan(own) = action else {
            return Next::PASS;
        };
        let none_yet = || {
            if self.search.is_busy() {
                "The search isn't over yet."
            } else {
                "No spot reaches a target."
            }
        };
        match own {
            Plan::Close => return Ok(Next::Back),
            Plan::Select => {
                let last = self.winners().len().checked_sub(1).ok_or_else(none_yet)?;
                self.selected =
                    self.selected.saturating_add_signed(argument::number(argument)?).min(last);
            }
            Plan::Choose => {
                let release = self.winners().get(self.selected).ok_or_else(none_yet)?.release;
                player.aim = Some(release);
                return Ok(Next::Step(Step::run(Edit::Aim, release.at.to_string())));
            }
            Plan::Animal => {
                self.animal =
                    Some(argument::animal(argument)?).filter(|&it| Some(it) != self.animal)
            }
            Plan::Near => self.near = self.near.is_none().then(|| player.aim().at),
            Plan::Target if player.replay().targets.len() == 1 => {
                return Err("There is only one target.".into());
            }
            Plan::Target => {
                let next = self.target.map_or(0, |target| target + 1);
                self.target = (next < player.replay().targets.len()).then_some(next);
            }
        }
        Next::STAY
    }

    fn point(&mut self, _: &mut Player, pointer: Pointer) -> Done<Next> {
        let Pointer::PanelClick(at) = pointer else {
            return Next::PASS;
        };
        match row_at(self.list, at).map(|row| row / 2) {
            Some(index) if index == self.selected => {
                return Ok(Next::Step(Step::Run(Plan::Choose.into(), None)));
            }
            clicked => self.selected = clicked.unwrap_or(self.selected),
        }
        Next::STAY
    }

    fn update(&mut self, player: &mut Player) -> bool {
        let playhead = player.playhead();
        self.target.take_if(|&mut target| target >= playhead.world().targets().len());
        let is_wanted = !player.is_catching_up()
            && !player.playback.is_playing()
            && !player.settings.hides_future;
        let key = is_wanted.then(|| {
            (playhead.timeline().revision(), playhead.frame(), self.animal, self.target, self.near)
        });
        if self.search.key() != key.as_ref() {
            (self.preview, self.previews, self.selected) = (None, None, 0);
        }
        self.search.ask(key, |&(.., animal, target, near)| {
            let ((sender, previews), world) = (mpsc::channel(), playhead.world().clone());
            self.previews = Some(previews);
            player.rationed(move |job| {
                let tinted = |plan: plan::Plan| Tinted { ground: plan.tint(world.terrain()), plan };
                let search =
                    Search { target, animal, within: near.map(|at| (at, NEAR_PX)), seeds: SEEDS };
                tinted(plan::Plan::search(&world, &search, job, |preview| {
                    _ = sender.send(tinted(preview.clone()))
                }))
            })
        });
        self.preview =
            self.previews.iter().flat_map(Receiver::try_iter).last().or(self.preview.take());
        player.needs_drawing |= self.search.poll() || self.search.is_busy();
        self.search.is_busy()
    }

    fn focus(&self, _: &Player) -> Focus {
        Focus::default()
    }

    fn hints(&self, player: &Player) -> Vec<Hint> {
        let target =
            (player.replay().targets.len() > 1).then_some((Plan::Target.into(), 1, "target"));
        let own = [
            (Plan::Select.into(), 2, "select"),
            (Plan::Choose.into(), 1, "aim"),
            (Plan::Near.into(), 1, if self.near.is_some() { "anywhere" } else { "nearby" }),
            (Plan::Close.into(), 1, "back"),
            (Plan::Animal.into(), 6, "animal"),
        ];
        own.into_iter().skip(if self.winners().is_empty() { 2 } else { 0 }).chain(target).collect()
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("PLAN", ColourRole::Success)
    }

    fn status(&self, player: &Player) -> Option<Line<'static>> {
        let words = match (self.winners().get(self.selected), self.search.percent()) {
            _ if player.replay().targets.is_empty() => {
                format!("There is no target; {} X,Y places one.", Edit::Target)
            }
            (Some(winner), _) => format!("Spot {}: {}.", self.selected + 1, winner.odds.advice()),
            (None, Some(percent)) => {
                format!("Trying the ground, coarsely and then to the pixel: {percent}%")
            }
            (None, None) if self.search.get().is_some() => {
                "No release reaches the target. Another animal might.".into()
            }
            (None, None) => "Pause, to plan from the frame on show.".into(),
        };
        Some(Line::from(words).bold())
    }

    fn panel(&self, _: &Player) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&mut self, _: &Player, mut area: Area, buffer: &mut Buffer) {
        let who = self.animal.map_or("any animal", Kind::name);
        let whom = self.target.map_or(String::new(), |target| format!(", at target {target}"));
        let near = self.near.map_or(String::new(), |at| format!(", within {NEAR_PX} px of {at}"));
        write(
            &format!("where to stand: {who}{whom}{near}"),
            Style::new().bold(),
            &mut area,
            buffer,
        );
        self.write_legend(&mut area, buffer);
        if self.winners().is_empty() {
            self.list = Area::default();
            return;
        }
        write_rule(&format!("best, over {SEEDS} seeds"), &mut area, buffer);
        self.list = take_rows(&mut area, 2 * self.winners().len());
        let width = usize::from(area.width);
        let lines =
            self.winners().iter().enumerate().flat_map(|(index, Winner { release, odds })| {
                let spot = format!(
                    "{} {} {} {}",
                    index + 1,
                    release.kind.name(),
                    release.at,
                    release.facing.name()
                );
                let style =
                    if index == self.selected { Style::new().reversed() } else { Style::new() };
                let (hit, hp) = (percent(odds.score().hit()), odds.score().mean_hp());
                [
                    Line::styled(padded(&spot, width), style),
                    Line::styled(format!("  hits {hit}, mean {hp:.0} hp"), ColourRole::Muted),
                ]
            });
        draw_lines(lines, self.list, buffer);
        if let Some(winner) = self.winners().get(self.selected).filter(|_| area.height > 5) {
            write_rule(&format!("spot {}", self.selected + 1), &mut area, buffer);
            write(&winner.odds.full_advice(), Style::new(), &mut area, buffer);
        }
    }

    fn draw_tools(&self, _: &Player, pen: &mut Pen) {
        if let Some(Tinted { ground, .. }) = self.latest() {
            let best: Vec<_> = self.winners().iter().map(|winner| winner.release.at).collect();
            overlay::ground(pen, ground, &best, (!best.is_empty()).then_some(self.selected));
        }
    }
}
