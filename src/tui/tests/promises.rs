//! What a button's label promises, for the fuzzer: its key must do that.

use super::Headless;
use crate::sim::Action;

/// Presses the key of one of the buttons on show, counting round them. Returns its label, if that
/// made a promise which was then checked.
pub fn press_a_buttons_key(viewer: &mut Headless, which: usize) -> Result<Option<String>, String> {
    // A key that comes sooner after the last may count as held.
    viewer.wait(1000).when_idle();
    let buttons = viewer.viewer.buttons();
    let contexts = viewer.viewer.contexts();
    let promising = buttons.iter().filter_map(|button| {
        let label = button.label.trim();
        Some((label, promise_of(label)?, button.command.key_in(&contexts)?))
    });
    let Some((label, is_kept, key)) = promising.cycle().nth(which) else {
        return Ok(None);
    };
    let frame = viewer.frame();
    let refusals = viewer.viewer.refusals();
    viewer.key(key);
    // The user has been told why not, or is being asked first.
    if viewer.viewer.refusals() > refusals || viewer.viewer.top_layer().is_some() {
        return Ok(None);
    }
    if !is_kept(viewer, frame) {
        return Err(format!("{key} didn't do what “{label}” says"));
    }
    Ok(Some(label.into()))
}

/// The check is given the frame on which the key was pressed.
fn promise_of(label: &str) -> Option<fn(&Headless, u32) -> bool> {
    Some(match label {
        "Play" | "Start" => {
            |viewer, _| is_playing(viewer) || viewer.stage().playback.is_at_the_end()
        }
        "Pause" | "Try again" => |viewer, _| !is_playing(viewer),
        "Release" => |viewer, frame| {
            let is_release = |action: &Action| matches!(action, Action::Release(_));
            let inputs = viewer.inputs();
            let is_a_puzzle = viewer.viewer.mode_name() == "puzzle";
            inputs.iter().any(|it| is_release(&it.action) && (it.frame == frame || is_a_puzzle))
        },
        "Reverse!" | "Gas" | "Leap" | "Detonate" => |viewer, frame| {
            viewer.inputs().iter().any(|it| it.frame == frame && it.action == Action::Space)
        },
        _ => return None,
    })
}

fn is_playing(viewer: &Headless) -> bool {
    viewer.stage().playback.is_playing()
}
