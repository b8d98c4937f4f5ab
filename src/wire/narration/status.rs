//! The one line that stays below what is being typed.

use crate::engine::{State, TableView};
use crate::games::Seat;
use crate::text::{Lang, tr, width};

#[derive(Clone, Copy, Default)]
pub struct Turn {
    pub deciding: Option<Seat>,
    pub seconds: Option<u64>,
}

/// The least important parts go first if it would be wider than `columns`.
pub fn status_line(
    table: Option<&TableView>,
    turn: Turn,
    lang: Option<Lang>,
    columns: usize,
) -> String {
    let mut parts = match (table, lang) {
        (Some(table), _) => at_table(table, turn, lang.unwrap_or(Lang::Zh)),
        (None, None) => {
            vec!["Tab 补全 completes".into(), "Ctrl-D 离开 leaves".into(), "大厅 Lobby".into()]
        }
        (None, Some(lang)) => vec![
            tr!(lang, "Tab completes", "Tab 补全", "Tab 補全"),
            tr!(lang, "Ctrl-D leaves", "Ctrl-D 离开", "Ctrl-D 離開"),
            tr!(lang, "Lobby", "大厅", "大廳"),
        ],
    };
    parts.retain(|part| !part.is_empty());
    while parts.len() > 1 && width(&parts.join(" | ")) > columns {
        parts.remove(0);
    }
    parts.join(" | ")
}

fn at_table(TableView { info, you }: &TableView, turn: Turn, lang: Lang) -> Vec<String> {
    let listing = &info.listing;
    let (number, seated, capacity) = (listing.number, listing.seated, listing.capacity);
    let deciding = turn.deciding.and_then(|seat| Some((seat, info.occupants.get(seat.index())?)));
    let state = match deciding {
        _ if listing.state == State::Waiting => tr!(
            lang,
            "waiting ({seated}/{capacity})",
            "等待中({seated}/{capacity})",
            "等待中({seated}/{capacity})"
        ),
        Some((seat, _)) if you.contains(seat) => tr!(lang, "YOUR TURN", "轮到你了", "輪到你了"),
        Some((_, occupant)) => {
            let name = &occupant.name;
            tr!(lang, "@{name}'s turn", "轮到@{name}", "輪到@{name}")
        }
        None => tr!(lang, "between rounds", "本轮结束", "本輪結束"),
    };
    let clock =
        turn.seconds.map(|seconds| tr!(lang, " {seconds}s", " {seconds}秒", " {seconds}秒"));
    vec![
        listing.game.title(&listing.options).get(lang).to_owned(),
        tr!(lang, "table {number}", "{number}号房间", "{number}號房間"),
        state + &clock.unwrap_or_default(),
    ]
}
