//! The board, and the players' lines below it.

use super::names;
use crate::games::contract::Reader;
use crate::games::richman::board::{CELLS, Cell, Ground, Trap};
use crate::games::richman::view::{Player, View};
use crate::text::{Lang, Phrase, Tint, pad, tr, width};

const COLUMNS: u8 = 29;
const SIDE_ROWS: u8 = 6;
/// By character.
const TINTS: [Tint; 4] = [Tint::Green, Tint::Cyan, Tint::Red, Tint::Yellow];
const TOP_RULER: &str = "0    5    10   15   20   25 28";
const BOTTOM_RULER: &str = "63 60   55   50   45   40   35";
/// Two players' lines stand side by side if each is narrower than this.
const HALF_A_SCREEN: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// In few rows, so that a whole round of four players fits on a screen of 24.
    Brief,
    /// With the cells' numbers.
    Full,
}

pub fn round(view: &View, lang: Lang) -> String {
    let round = view.rounds.map_or(view.round.to_string(), |last| format!("{}/{last}", view.round));
    tr!(lang, "Round {round}.", "第{round}轮。", "第{round}輪。")
}

/// With no colour, each owner's letter stands in lower case just outside their land.
pub fn draw(view: &View, reader: &Reader, detail: Detail) -> String {
    let ruler = detail == Detail::Full;
    let top = || (0..COLUMNS).map(Cell);
    let bottom = || (0..COLUMNS).map(|column| Cell(CELLS - SIDE_ROWS - 1 - column));
    let symbol = |cell| symbol(view, cell, reader);
    let owner = |cell| match view.land_at(cell).filter(|_| !reader.voice.color) {
        Some(land) => view.player(land.owner).symbol.to_ascii_lowercase(),
        None => ' ',
    };

    let mut lines = vec![if ruler { TOP_RULER } else { "" }.to_owned()];
    lines.push(top().map(owner).collect());
    lines.push(top().map(symbol).collect());
    for row in 0..SIDE_ROWS {
        let (left, right) = (Cell(CELLS - 1 - row), Cell(COLUMNS + row));
        lines.push(format!(
            "{}{}{}",
            pad(&symbol(left), usize::from(COLUMNS) - 1),
            symbol(right),
            owner(right)
        ));
    }
    lines.push(bottom().map(symbol).collect());
    lines.push(bottom().map(owner).collect());
    lines.push(if ruler { BOTTOM_RULER } else { "" }.to_owned());
    let columns = view.players.iter().map(|player| width(&reader.character(player.seat))).max();
    let statuses: Vec<_> =
        view.players.iter().map(|player| status(player, columns.unwrap_or(0), reader)).collect();
    for pair in statuses.chunks(2) {
        match pair {
            [left, right]
                if !ruler
                    && statuses.len() > 2
                    && width(left).max(width(right)) < HALF_A_SCREEN =>
            {
                lines.push(pad(left, HALF_A_SCREEN) + right)
            }
            _ => lines.extend_from_slice(pair),
        }
    }
    let drawn: Vec<&str> =
        lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).collect();
    drawn.join("\n")
}

fn symbol(view: &View, cell: Cell, reader: &Reader) -> String {
    let in_colour_of =
        |player: &Player, symbol: char| reader.paint(TINTS[player.character()], symbol);
    // Readers can always find their own piece.
    let on_top = |player: &&Player| {
        let is_own = reader.you.contains(player.seat);
        (is_own && player.seat == view.turn, is_own, player.arrival)
    };
    if let Some(player) = view.living().filter(|player| player.at == cell).max_by_key(on_top) {
        return in_colour_of(player, player.symbol);
    }
    let plain =
        match (view.hazard_at(cell).map(|hazard| hazard.kind), view.land_at(cell), cell.ground()) {
            (Some(Trap::Block), ..) => '#',
            (Some(Trap::Bomb), ..) => '@',
            (_, Some(land), _) => {
                return in_colour_of(view.player(land.owner), char::from(b'0' + land.level));
            }
            (.., Ground::Land { .. }) => '0',
            (.., Ground::Start) => 'S',
            (.., Ground::Hospital) => 'H',
            (.., Ground::Shop) => 'T',
            (.., Ground::Gifts) => 'G',
            (.., Ground::Prison) => 'P',
            (.., Ground::Magic) => 'M',
            (.., Ground::Mine { .. }) => '$',
        };
    plain.to_string()
}

fn status(player: &Player, name_columns: usize, reader: &Reader) -> String {
    let (lang, &Player { cash, points, at, held, blessing, .. }) = (reader.lang(), player);
    let cash = if lang == Lang::En { format!("${cash}") } else { cash.to_string() };
    let symbol = reader.paint(TINTS[player.character()], player.symbol);
    let mut line = format!("{symbol} {}", pad(&reader.character(player.seat), name_columns));
    if !player.alive {
        return line + Phrase("  out", "  已出局", "  已出局").get(lang);
    }
    line += &tr!(
        lang,
        " {cash:>6} {points:>4} pts  cell {at:<2}",
        " {cash:>6}元 {points:>4}点  {at:>2}号",
        " {cash:>6}元 {points:>4}點  {at:>2}號",
    );
    if let Some(hold) = player.held_in.map(|hold| names::hold(hold, lang)) {
        line += &tr!(lang, "  {hold} {held}", "  {hold}{held}轮", "  {hold}{held}輪");
    }
    if blessing > 0 {
        line += &tr!(lang, "  blessed {blessing}", "  福神{blessing}轮", "  福神{blessing}輪");
    }
    line
}
