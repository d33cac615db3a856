//! Reset, and the commands that go with it.

use super::board::Ownership;
use super::change::{Change, Editor, Parts};
use super::grids;
use super::notice::{LATER_EDITS_DROPPED, Offer};
use super::playback::Purpose;
use crate::base::error::{Result, refuse};
use crate::base::wording::{count, counted};

/// Goes back to the cells as they were before they first ran, under the rule and grid that were chosen last.
pub fn reset(editor: &mut Editor) -> Result<()> {
    let Parts { board, playback, .. } = editor.parts();
    let timeline = playback.timeline();
    let start = timeline.start().generation;
    if start == timeline.first() && !timeline.has_edits_after(start) {
        return playback.go_to(board, Purpose::Jump, start);
    }
    let (document, cut) = grids::refitted(timeline.start(), timeline.origin(u64::MAX).rule.clone())?;
    let drawn_at = timeline.last_drawing().filter(|_| editor.provenance().ownership == Ownership::Own);
    editor.change(Change::Reset(document))?;
    let remarks = [
        drawn_at
            .map(|_| format!("Reset went back to generation {}, without your later edits.", count(start))),
        (cut > 0).then(|| format!("The grid cut off {} of the start.", counted(cut, "cell"))),
    ];
    let text = remarks.into_iter().flatten().collect::<Vec<_>>().join(" ");
    if !text.is_empty() {
        editor.say(&text, Some(if drawn_at.is_some() { Offer::DroppedDrawing } else { Offer::Undo }));
    }
    Ok(())
}

pub fn go_to_last_drawing(editor: &mut Editor) -> Result<()> {
    if editor.notice().is_some_and(|notice| notice.offer == Some(Offer::DroppedDrawing)) {
        editor.change(Change::Undo)?;
    }
    let Parts { board, playback, .. } = editor.parts();
    let Some(generation) = playback.timeline().last_drawing() else {
        refuse!(Argument, "Nothing has been drawn since the start. Reset goes back there.");
    };
    playback.go_to(board, Purpose::Jump, generation)
}

pub fn start_here(editor: &mut Editor) -> Result<()> {
    let document = editor.board().document();
    let mut text = format!("Reset now comes back here, to generation {}.", count(document.generation));
    if editor.playback.timeline().has_edits_after(document.generation) {
        text = format!("{text} {LATER_EDITS_DROPPED}");
    }
    editor.change(Change::Restart(document))?;
    editor.say(&text, Some(Offer::Undo));
    Ok(())
}
