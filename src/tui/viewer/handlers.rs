//! Expands the table's handlers and rules, here where their names are in scope.

use super::commands::{
    edit, look, luck, menu, open, play, rows, search, send, share, solve, tries, typing,
};
use super::{Viewer, needs};
use crate::tui::keys::{
    self, Always, Answer, Command, Edit, MenuHeading, Record, Rows, with_handlers,
};
use crate::tui::layers::download::DownloadCard;
use crate::tui::layers::list::ReplayList;
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::start::StartScreen;
use crate::tui::layers::{self, CommandResult, Step};
use crate::tui::modes::class::ClassPanel;
use crate::tui::modes::inputs::InputList;
use crate::tui::modes::pencil::Drawing;
use crate::tui::modes::placing::Placing;
use crate::tui::modes::plan::Planning;
use crate::tui::modes::practice::{CourseList, DrillSummary, Drills, LuckRun, PuzzleRun};
use crate::tui::modes::record::Recording;
use crate::tui::modes::scheme::SchemeSheet;
use crate::tui::modes::shaping::{Shaping, coarse_px};
use crate::tui::modes::survey::Surveying;
use crate::tui::modes::tries::TryPanel;
use crate::tui::modes::watch::Watch;
use crate::tui::stage::Stage;

/// The handler of a command that only leaves its mode.
fn go_back<Mode>(_: &mut Mode, _: &Stage) -> CommandResult {
    Ok(Step::Back)
}

/// The viewer, or a mode or a layer, as the owner of the handlers of one section.
trait Handles<Section> {
    fn handle(viewer: &mut Viewer, command: Section) -> CommandResult;
}

/// Expands to `$token`. Naming the argument lets a macro write it only for a variant that has one.
macro_rules! if_it_has {
    ($argument:ty, $token:tt) => {
        $token
    };
}

/// Calls each handler of a section, and holds it to its signature.
macro_rules! handle_section {
    ($section:ident [] $($variant:ident $(($argument:ty))? => $handler:expr;)+) => {
        impl Handles<keys::$section> for Viewer {
            fn handle(viewer: &mut Viewer, command: keys::$section) -> CommandResult {
                match command {$(
                    keys::$section::$variant $((if_it_has!($argument, value)))? => {
                        let handler: fn(&mut Self $(, if_it_has!($argument, _))?) -> CommandResult = $handler;
                        handler(viewer $(, if_it_has!($argument, value))?)
                    }
                )+}
            }
        }
    };
    ($section:ident [$owner:ty] $($variant:ident $(($argument:ty))? => $handler:expr;)+) => {
        impl Handles<keys::$section> for $owner {
            fn handle(viewer: &mut Viewer, command: keys::$section) -> CommandResult {
                let (owner, stage) = viewer.in_charge::<Self>()?;
                match command {$(
                    keys::$section::$variant $((if_it_has!($argument, value)))? => {
                        let handler: fn(&mut Self, &Stage $(, if_it_has!($argument, _))?) -> CommandResult = $handler;
                        handler(owner, stage $(, if_it_has!($argument, value))?)
                    }
                )+}
            }
        }
    };
}

/// The owner of a section's handlers.
macro_rules! owner {
    () => {
        Viewer
    };
    ($owner:ty) => {
        $owner
    };
}

macro_rules! handle_every_command {
    ($($section:ident [$($owner:ty)?] {$(
        $variant:ident $(($argument:ty))? [$($need:ident)*] [$($when:ident)?] $handler:expr;
    )+})+) => {
        $(handle_section! { $section [$($owner)?] $($variant $(($argument))? => $handler;)+ })+

        impl Viewer {
            pub(super) fn call_handler(&mut self, command: Command) -> CommandResult {
                match command {
                    $(Command::$section(own) => <owner!($($owner)?)>::handle(self, own),)+
                }
            }

            /// Refuses the command, with the reason, if one of its needs isn't met.
            pub(super) fn check_needs(&self, command: &Command) -> CommandResult<()> {
                match command {$($(
                    Command::$section(keys::$section::$variant { .. }) => {
                        $(needs::$need(self)?;)*
                    }
                )+)+}
                Ok(())
            }

            /// Whether the command's own rule lets it be offered.
            pub(super) fn has_a_point(&self, command: &Command) -> bool {
                match command {$($(
                    Command::$section(keys::$section::$variant { .. }) => {
                        [$(needs::$when(self),)? true][0]
                    }
                )+)+}
            }
        }
    };
}

with_handlers!(handle_every_command);
