//! Events become `{"msg", "data"}`, and prompts become requests.

use serde_json::{Value, json};

use super::elegy;
use crate::engine::{LeaveReason, Message, Notice, Refusal, Reply, State, TableUpdate, TableView};
use crate::games::{Reader, Seat};
use crate::text::{Lang, Voice};

/// The events that are sent as they are, by the fields that fill their `data`. Any other event
/// is narration for text mode, or has a shape of its own.
const DATA: &[(&[&str], &str)] = &[
    (
        &["seat"],
        "firstAttack drawEne surprise defended cantRob tradeNoCard plan defend heal supply aware \
         bless reverse noCard surrender eneDisconn",
    ),
    (&["seat", "enemy"], "attack rob trade poison curse curseNoCard counter chaos"),
    (&["seat", "card"], "draw use robbed tradeChoose"),
    (&["seat", "damage"], "poisonDamaged damaged surprised surNoCard"),
    (&["seat", "enemy", "damage"], "sweep countered counteredSur"),
    (&["seat", "enemy", "against"], "awared"),
];

#[derive(Default)]
pub struct DuelOutput {
    /// The last message that asks for an answer, or that the next prompt will complete.
    request: Option<Value>,
    is_asked: bool,
    is_elegy: bool,
    /// The side that poison has hurt since the last state.
    poisoned: Option<&'static str>,
    is_seated: bool,
    pub has_given_up: bool,
}

impl DuelOutput {
    pub fn for_elegy() -> Self {
        DuelOutput { is_elegy: true, ..DuelOutput::default() }
    }

    pub fn show(&mut self, message: &Message) -> Vec<Value> {
        let mut lines = self.translate(message);
        if self.is_elegy {
            lines.iter_mut().for_each(elegy::renumber);
            // That client shows no error, and would wait for ever for its room.
            match message {
                Message::Ok(Reply::Entered(_)) => self.is_seated = true,
                Message::Error(_) => self.has_given_up = !self.is_seated,
                Message::Left { .. } => self.has_given_up = true,
                _ => {}
            }
        }
        lines
    }

    fn translate(&mut self, message: &Message) -> Vec<Value> {
        match message {
            Message::Ok(Reply::Entered(table_view))
                if table_view.info.listing.state == State::Waiting =>
            {
                vec![json!(table_view.info.listing.number)]
            }
            Message::Error(refusal) => {
                let again = self.request.clone().filter(|_| self.is_asked);
                [json!({"error": explain(refusal)})].into_iter().chain(again).collect()
            }
            Message::Table { table_view, update } => {
                self.update(update, table_view).into_iter().collect()
            }
            Message::Left { reason, .. } if *reason != LeaveReason::Left => {
                vec![json!({"error": "房間已關閉。"})]
            }
            _ => Vec::new(),
        }
    }

    fn update(&mut self, update: &TableUpdate, table_view: &TableView) -> Option<Value> {
        let you = table_view.you.first()?;
        let reader = Reader {
            voice: Voice { lang: Lang::Tw, color: false },
            occupants: &table_view.info.occupants,
            characters: table_view.info.listing.game.about().characters,
            you: table_view.you,
        };
        match update {
            TableUpdate::Notice(notice) if matches!(**notice, Notice::Started) => {
                let (cur, ene) = (reader.character(you), reader.character(Seat(1 - you.0)));
                Some(json!({"room": table_view.info.listing.number, "cur": cur, "ene": ene}))
            }
            TableUpdate::Event(event) => self.event(event.to_json(), you, &reader),
            TableUpdate::Prompt(prompt) => {
                self.is_asked = true;
                self.ask(json!(prompt.seat_view.view()))
            }
            TableUpdate::PromptClosed => {
                self.is_asked = false;
                None
            }
            _ => None,
        }
    }

    fn event(&mut self, mut event: Value, you: Seat, reader: &Reader) -> Option<Value> {
        let side = |seat: &Value| if *seat == you.0 { "player" } else { "enemy" };
        let key = event["event"].take();
        if key == "win" {
            return Some(json!({"msg": key, "data": [side(&event["seat"])]}));
        }
        if key == "poisonDamaged" {
            self.poisoned = Some(side(&event["seat"]));
        }
        if key == "state" {
            let mut state = json!({"player": event["player"], "enemy": event["enemy"]});
            // Elegy's page logs poison only at a state that has a `now`, against that side. Each such
            // state also gives it a turn's heading, so the last has one only where a turn did begin.
            let poisoned = self.poisoned.take().filter(|_| self.is_elegy);
            if let Some(now) =
                if event["now"].is_null() { poisoned } else { Some(side(&event["now"])) }
            {
                state["now"] = now.into();
            }
            return Some(self.request.insert(state).clone());
        }
        let (fields, _) =
            DATA.iter().find(|(_, keys)| keys.split(' ').any(|known| key == known))?;
        let data: Vec<Value> =
            fields.iter().map(|&field| datum(field, &event[field], reader)).collect();
        let mut message = json!({"msg": key, "data": data});
        if let Some(hand) = event.get_mut("hand") {
            message["hand"] = hand.take();
        }
        if key == "rob" && event["seat"] == you.0 {
            self.request = Some(message);
            return None;
        }
        Some(message)
    }

    /// A turn needs no request: its state, already sent, asks for the card.
    fn ask(&mut self, mut view: Value) -> Option<Value> {
        let action = view.get_mut("action")?.take();
        let mut request =
            self.request.take().filter(|_| action == "toRob").unwrap_or_else(|| json!({}));
        request["action"] = action;
        if let Some(value) = view.get_mut("value") {
            request["value"] = value.take();
        }
        Some(self.request.insert(request).clone())
    }
}

fn datum(field: &str, value: &Value, reader: &Reader) -> Value {
    match (field, value.as_u64(), value.as_str()) {
        ("seat" | "enemy", Some(seat), _) => reader.character(Seat(seat as u8)).into(),
        ("against", _, Some("attack")) => "攻擊".into(),
        ("against", _, Some("surprise")) => "奇襲".into(),
        ("against", _, Some("sweep")) => "掃射".into(),
        ("against", _, Some("rob")) => "搶奪".into(),
        _ => value.clone(),
    }
}

/// The main port's refusals suggest commands that this wire does not have.
fn explain(refusal: &Refusal) -> String {
    let why = match refusal {
        Refusal::Illegal(why) => return why.0.get(Lang::Tw).to_owned(),
        Refusal::MalformedMove(why) => why.get(Lang::Tw),
        Refusal::NotYourTurn(_) => "還沒輪到你。",
        Refusal::NoGameRunning(_) | Refusal::NotHere(..) => "還在等對手加入。",
        Refusal::TableFull(_) | Refusal::GameRunning { .. } => "這個房間已滿，請換一個房號。",
        Refusal::Password { .. } => "這個房間有密碼，請換一個房號。",
        Refusal::NoSuchTable => "這個房間不是對決，或是限時太短，請換一個房號。",
        Refusal::TooManyTables | Refusal::TooManyTablesFromAddress => "房間太多了，請稍後再試。",
        Refusal::DiskIsLow => "伺服器的磁碟快滿了，請稍後再試。",
        Refusal::LineTooLong => "這一行太長了。",
        _ => "無法處理這一行。",
    };
    why.to_owned()
}
