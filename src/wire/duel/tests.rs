//! Every card and every answer, with the exact messages to both sides.

use std::rc::Rc;

use serde_json::{Value, json};

use super::DuelOutput;
use crate::command::{GameWords, Lexer};
use crate::engine::{
    Listing, Message, Prompt, State, TableId, TableInfo, TableNumber, TableUpdate, TableView,
};
use crate::games::{GameKind, Match, Occupant, ParsedMove, Seat, Seats, Status};
use crate::text::untrusted::Name;

fn duel() -> GameKind {
    *GameKind::all().iter().find(|game| game.name() == "duel").unwrap()
}

/// From `hand / deck / life poison`, with the deck's top card first.
fn fighter(character: usize, line: &str) -> Value {
    let parts: Vec<Vec<&str>> =
        line.split('/').map(|part| part.split_whitespace().collect()).collect();
    let deck: Vec<&str> =
        parts.get(1).map_or(vec!["3"; 5], |deck| deck.iter().rev().copied().collect());
    let number = |at: usize, default| {
        parts.get(2).and_then(|part| part.get(at)).map_or(default, |n| n.parse().unwrap())
    };
    json!({
        "character": character, "life": number(0, 20), "poison": number(1, 0), "turns": 1,
        "hand": parts[0], "deck": deck, "used": [], "dropped": [],
    })
}

fn table_view(you: Seats) -> TableView {
    let (game, state) = (duel(), State::Playing);
    let listing = Listing {
        id: TableId(1),
        number: TableNumber(1),
        owner: Default::default(),
        deserted: false,
        options: Default::default(),
        people: Default::default(),
        game,
        state,
        host: None,
        seated: 2,
        capacity: 2,
        locked: false,
        quick: false,
        games_played: 0,
    };
    let occupant =
        |at| Occupant { name: Name::guest(0), bot: false, level: None, character: Some(at) };
    let room = TableInfo {
        rated: false,
        salts: Vec::new(),
        listing: Rc::new(listing),
        host: None,
        occupants: vec![occupant(0), occupant(2)],
        wins: Vec::new(),
        lends_seats: false,

        choices: Vec::new(),
        away: Default::default(),
        auto: Default::default(),
        queue: Vec::new(),
        commitment: String::new(),
    };
    TableView { info: Rc::new(room), you }
}

/// A message as the cases write it: `key(data)`, `action{value}`, or a state's own side.
fn brief(message: &Value) -> String {
    let mut fields = message.as_object().unwrap().clone();
    let mut text = String::new();
    if let (Some(key), Some(Value::Array(data))) = (fields.remove("msg"), fields.remove("data")) {
        let datum = |value: &Value| match value.as_str() {
            Some(name) if name.parse::<u8>().is_err() => name.to_owned(),
            _ => value.to_string(),
        };
        text += &format!(
            "{}({})",
            key.as_str().unwrap(),
            data.iter().map(datum).collect::<Vec<_>>().join(",")
        );
    }
    if let Some(action) = fields.remove("action") {
        text += action.as_str().unwrap();
        text += &fields.remove("value").map(|value| value.to_string()).unwrap_or_default();
    }
    if let (Some(player), Some(enemy)) = (fields.remove("player"), fields.remove("enemy")) {
        assert!(enemy["hand"].is_u64());
        let hand: Vec<&str> =
            player["hand"].as_array().unwrap().iter().map(|id| id.as_str().unwrap()).collect();
        let now =
            fields.remove("now").map_or("end".to_owned(), |now| now.as_str().unwrap().to_owned());
        text += &format!("{now}[{}/{}/{}]", hand.join(","), player["deck_left"], player["life"]);
    }
    assert!(fields.is_empty(), "{message}");
    text
}

fn play(game: &mut dyn Match, typed: &str, wires: &mut [(DuelOutput, Vec<String>); 2]) {
    let ParsedMove::Move(play) = duel().parse(Lexer::new(typed)) else { panic!("{typed}") };
    let told = game.act(&play).unwrap();
    for (seat, (wire, heard)) in Seat::all().zip(wires) {
        let you = Seats::from_iter([seat]);
        let events = told
            .iter()
            .filter(|told| told.audience.includes(you))
            .map(|told| TableUpdate::Event(told.event.clone()));
        let is_asked = game.survivors().winner().is_none()
            && matches!(game.status(), Status::Deciding { seat: asked, .. } if asked == seat);
        let prompt = Prompt {
            id: 0,
            seat,
            seconds: None,
            between_rounds: false,
            seat_view: game.seat_view(Some(seat)),
        };
        for update in events.chain(is_asked.then_some(TableUpdate::Prompt(prompt))) {
            heard.extend(
                wire.show(&Message::Table { table_view: table_view(you), update })
                    .iter()
                    .map(brief),
            );
        }
    }
}

#[test]
fn every_case_sends_exactly_its_messages() {
    for case in include_str!("../../../tests/cases/duel.txt").split("\n\n").skip(1) {
        let [title, set_up, messages @ ..] = &case.lines().collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let [first, second, moves] = set_up.split('|').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let fighters = [fighter(0, first), fighter(2, second)];
        let mut game = duel().rigged(json!({"survivors": {"seats": 2, "out": []}, "fighters": fighters, "turn": 0, "phase": "play"}));
        let mut wires = Default::default();
        moves.split_whitespace().for_each(|typed| play(&mut *game, typed, &mut wires));

        let messages: Vec<&str> = messages.iter().flat_map(|line| line.split(' ')).collect();
        for ((own, others), (_, heard)) in [("安:", "梅:"), ("梅:", "安:")].into_iter().zip(wires)
        {
            let wanted = messages.iter().filter(|message| !message.starts_with(others));
            assert_eq!(
                heard,
                wanted.map(|message| message.trim_start_matches(own)).collect::<Vec<_>>(),
                "{title}, {own}"
            );
        }
    }
}
