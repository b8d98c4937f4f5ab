//! The board, the players' lines below it, and `query`.

use super::names;
use crate::games::contract::{Reader, Seat};
use crate::games::richman::board::{CELLS, Cell, Ground, Land, Tool, Trap};
use crate::games::richman::view::{Player, View};
use crate::text::{Lang, Phrase, Tint, pad, tr, width};

const COLUMNS: u8 = 29;
const SIDE_ROWS: u8 = 6;
/// By character.
const TINTS: [Tint; 4] = [Tint::Green, Tint::Cyan, Tint::Red, Tint::Yellow];
const TOP_RULER: &str = "0    5    10   15   20   25 28";
const BOTTOM_RULER: &str = "63 60   55   50   45   40   35";
const LAND_PER_LINE: usize = 3;

pub fn round(view: &View, lang: Lang) -> String {
    let round = view.rounds.map_or(view.round.to_string(), |last| format!("{}/{last}", view.round));
    tr!(lang, "Round {round}.", "第{round}轮。", "第{round}輪。")
}

/// With no colour, each owner's letter stands in lower case just outside their land.
pub fn draw(view: &View, reader: &Reader, ruler: bool) -> String {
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
    lines.extend(view.players.iter().map(|player| status(player, columns.unwrap_or(0), reader)));
    let drawn: Vec<&str> =
        lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).collect();
    drawn.join("\n")
}

fn symbol(view: &View, cell: Cell, reader: &Reader) -> String {
    let in_colour_of =
        |player: &Player, symbol: char| reader.paint(TINTS[player.character()], symbol);
    if let Some(player) =
        view.living().filter(|player| player.at == cell).max_by_key(|player| player.arrival)
    {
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
    let symbol = reader.paint(TINTS[player.character()], player.symbol);
    let mut line = format!("{symbol} {}", pad(&reader.character(player.seat), name_columns));
    if !player.alive {
        return line + Phrase("  out", "  已出局", "  已出局").get(lang);
    }
    line += &tr!(
        lang,
        " {cash:>6} cash {points:>4} points  cell {at:<2}",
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

pub fn assets(view: &View, seat: Seat, lang: Lang) -> String {
    let &Player { cash, points, tools, .. } = view.player(seat);
    let land: Vec<Land> = view.land_of(seat).collect();
    let [plots, huts, houses, towers] =
        [0, 1, 2, 3].map(|level| land.iter().filter(|l| l.level == level).count());
    let [blocks, robots, bombs] = Tool::ALL.map(|tool| tools.count(tool));
    let mut lines = vec![tr!(
        lang,
        "Cash: {cash}\nPoints: {points}\n\
         Land: plots {plots}; huts {huts}; houses {houses}; skyscrapers {towers}.\n\
         Tools: roadblocks {blocks}; bombs {bombs}; robots {robots}",
        "资金：{cash}元\n点数：{points}点\n\
         地产：空地{plots}处；茅屋{huts}处；洋房{houses}处；摩天楼{towers}处。\n\
         道具：路障{blocks}个；炸弹{bombs}个；机器娃娃{robots}个",
        "資金：{cash}元\n點數：{points}點\n\
         地產：空地{plots}處；茅屋{huts}處；洋房{houses}處；摩天樓{towers}處。\n\
         道具：路障{blocks}個；炸彈{bombs}個；機器娃娃{robots}個",
    )];
    let entry = |land: &Land| {
        let (cell, level, price) = (land.cell, names::level(land.level, lang), land.sale_price());
        pad(
            &tr!(
                lang,
                "  sell {cell}: {level} {price}",
                "  卖 {cell}：{level} {price}元",
                "  賣 {cell}：{level} {price}元"
            ),
            26,
        )
    };
    lines.extend(
        land.chunks(LAND_PER_LINE)
            .map(|row| row.iter().map(entry).collect::<String>().trim_end().to_owned()),
    );
    lines.join("\n")
}
